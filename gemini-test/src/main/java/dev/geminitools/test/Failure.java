package dev.geminitools.test;

/**
 * The error of a {@link Reply}, whose wording may depend on the request.
 */
sealed interface Failure permits HttpFailure, Failure.Named, Failure.InArray {

	HttpFailure answering(RecordedRequest request);

	record Named(Refusal refusal) implements Failure {

		@Override
		public HttpFailure answering(RecordedRequest request) {
			return this.refusal.answering(request);
		}

	}

	record InArray(Failure element) implements Failure {

		@Override
		public HttpFailure answering(RecordedRequest request) {
			HttpFailure failure = this.element.answering(request);
			return new HttpFailure(failure.status(), failure.contentType(), "[" + failure.text() + "]");
		}

	}

}
