package dev.geminitools.samples.manual;

import org.springframework.boot.autoconfigure.SpringBootApplication;

/**
 * Holds the beans that the manual shows.
 */
@SpringBootApplication
class ManualApplication {

}
