<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="com.puppycrawl.tools.checkstyle.Checker">
	<module name="io.spring.javaformat.checkstyle.SpringChecks">
		<property name="excludes" value="io.spring.javaformat.checkstyle.check.SpringHeaderCheck" />
		<property name="projectRootPackage" value="dev.geminitools" />
	</module>
	<module name="com.puppycrawl.tools.checkstyle.checks.regexp.RegexpSinglelineCheck">
		<property name="format" value="\.to(Lower|Upper)Case\(\)" />
		<property name="message" value="Convert case with a Locale." />
	</module>
</module>
