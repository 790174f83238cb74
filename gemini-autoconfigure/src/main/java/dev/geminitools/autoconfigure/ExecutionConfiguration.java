package dev.geminitools.autoconfigure;

import org.springframework.context.annotation.Configuration;

/**
 * How tools run.
 */
@Configuration(proxyBeanMethods = false)
class ExecutionConfiguration {

}
