package dev.geminitools.internal.advisor;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

import com.google.common.primitives.Primitives;
import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.core.Ordered;
import org.springframework.util.Assert;
import reactor.core.publisher.Flux;

import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.plan.OutputRules;

/**
 * Adds one of the application's checks to a request. It comes first in the chain, where
 * the thread is still the caller's, so that the check can run in the caller's context.
 *
 * @param <T> the type that the check takes
 */
public final class AnswerRuleAdvisor<T> implements CallAdvisor, StreamAdvisor {

	static final String RULES = "gemini-tools.answer-rules";

	private static final ContextSnapshotFactory SNAPSHOTS = ContextSnapshotFactory.builder().build();

	private final Class<T> type;

	private final Consumer<? super T> check;

	public AnswerRuleAdvisor(Class<T> type, Consumer<? super T> check) {
		this.type = Primitives.wrap(type);
		this.check = check;
	}

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		return chain.nextCall(withRule(request, SNAPSHOTS.captureAll()));
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		return Flux
			.deferContextual((subscriber) -> chain.nextStream(withRule(request, SNAPSHOTS.captureAll(subscriber))));
	}

	private ChatClientRequest withRule(ChatClientRequest request, ContextSnapshot caller) {
		Assert.state(request.prompt().getOptions() instanceof GeminiOptions,
				"checkAnswer needs a ChatClient on a GeminiChatModel. Another model would not run the check.");
		Map<String, @Nullable Object> context = new HashMap<>(request.context());
		OutputRules earlier = (context.get(RULES) instanceof OutputRules rules) ? rules : OutputRules.NONE;
		context.put(RULES, earlier
			.and(new OutputRules.Rule<T>(this.type, (answer) -> caller.wrap(() -> this.check.accept(answer)).run())));
		return ChatClientRequest.builder().prompt(request.prompt()).context(context).build();
	}

	@Override
	public String getName() {
		return "Gemini Answer Rule Advisor";
	}

	@Override
	public int getOrder() {
		return Ordered.HIGHEST_PRECEDENCE;
	}

}
