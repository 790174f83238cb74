<?xml version="1.0" encoding="UTF-8"?>
<configuration>
	<appender name="console" class="ch.qos.logback.core.ConsoleAppender">
		<encoder>
			<pattern>%p %m%n</pattern>
		</encoder>
	</appender>
	<!-- It logs each stream that fails, as those of the shutdown are meant to. -->
	<logger name="org.springframework.ai.chat.model.MessageAggregator" level="off" />
	<root level="error">
		<appender-ref ref="console" />
	</root>
</configuration>
