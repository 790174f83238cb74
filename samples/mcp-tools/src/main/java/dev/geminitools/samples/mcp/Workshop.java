package dev.geminitools.samples.mcp;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.mcp.McpToolsChangedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Service;
import org.springframework.util.Assert;

@Service
class Workshop {

	private final ChatClient chat;

	private final CountDownLatch toolsChanged = new CountDownLatch(1);

	Workshop(ChatClient.Builder builder) {
		this.chat = builder.build();
	}

	// Last, so that the provider has dropped its old list.
	@EventListener(McpToolsChangedEvent.class)
	@Order(Ordered.LOWEST_PRECEDENCE)
	void onToolsChanged() {
		this.toolsChanged.countDown();
	}

	List<String> work() throws InterruptedException {
		String printed = this.chat.prompt("Print a plate of 40 by 90 mm, count the stock and unlock the laser.")
			.call()
			.content();
		Assert.state(this.toolsChanged.await(30, TimeUnit.SECONDS), "The server announced no new tool");
		return List.of(String.valueOf(printed), String.valueOf(this.chat.prompt("Cut the sheet.").call().content()));
	}

}
