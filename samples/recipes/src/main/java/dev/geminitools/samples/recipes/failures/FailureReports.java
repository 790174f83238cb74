package dev.geminitools.samples.recipes.failures;

import java.util.UUID;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.ai.retry.NonTransientAiException;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

import dev.geminitools.error.GeminiExchangeFailure;
import dev.geminitools.error.GeminiFailure;
import dev.geminitools.error.GeminiOutputException;

@RestControllerAdvice
class FailureReports {

	private static final Logger logger = LoggerFactory.getLogger(FailureReports.class);

	@ExceptionHandler({ TransientAiException.class, NonTransientAiException.class })
	ProblemDetail report(RuntimeException ex) {
		UUID incident = UUID.randomUUID();
		logger.error("Incident {}", incident, ex);
		if (ex instanceof GeminiExchangeFailure exchange && exchange.getRequest() != null) {
			logger.debug("Incident {} sent {}", incident, exchange.getRequest().body());
		}
		if (ex instanceof GeminiOutputException output) {
			logger.debug("Incident {} was answered with {}", incident, output.getAnswer());
		}
		boolean noToolRan = GeminiFailure.of(ex).map((failure) -> failure.getToolsThatRan().isEmpty()).orElse(false);
		ProblemDetail problem = ProblemDetail.forStatusAndDetail(HttpStatus.BAD_GATEWAY, "The assistant failed");
		problem.setProperty("incident", incident);
		problem.setProperty("tryAgain", ex instanceof TransientAiException && noToolRan);
		return problem;
	}

}
