<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
	xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
	<modelVersion>4.0.0</modelVersion>

	<parent>
		<groupId>dev.geminitools</groupId>
		<artifactId>gemini-parent</artifactId>
		<version>0.1.0-SNAPSHOT</version>
	</parent>

	<artifactId>gemini-samples</artifactId>
	<packaging>pom</packaging>
	<name>Gemini Tools Samples</name>
	<description>Applications that use the starter. They are not published.</description>

	<modules>
		<module>travel-agent</module>
		<module>mcp-tools</module>
		<module>support-desk</module>
		<module>recipes</module>
		<module>benchmarks</module>
		<module>live-check</module>
		<module>smoke-tests</module>
		<module>kotlin-tests</module>
	</modules>

	<properties>
		<maven.install.skip>true</maven.install.skip>
		<maven.deploy.skip>true</maven.deploy.skip>
		<maven.source.skip>true</maven.source.skip>
		<maven.javadoc.skip>true</maven.javadoc.skip>
		<flatten.skip>true</flatten.skip>
		<args />
	</properties>

	<profiles>
		<profile>
			<!-- Runs the sample chosen with -pl once it is compiled, with the arguments in -Dargs. -->
			<id>run</id>
			<activation>
				<property>
					<name>run</name>
				</property>
			</activation>
			<build>
				<pluginManagement>
					<plugins>
						<plugin>
							<groupId>org.codehaus.mojo</groupId>
							<artifactId>exec-maven-plugin</artifactId>
							<executions>
								<execution>
									<phase>compile</phase>
									<goals>
										<goal>exec</goal>
									</goals>
									<configuration>
										<executable>${java.home}/bin/java</executable>
										<commandlineArgs>-Dshared.data="${shared.data}" -classpath %classpath ${main.class} ${args}</commandlineArgs>
									</configuration>
								</execution>
							</executions>
						</plugin>
					</plugins>
				</pluginManagement>
			</build>
		</profile>
	</profiles>
</project>
