package dev.geminitools.samples.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

import com.google.genai.Client;
import com.sun.management.ThreadMXBean;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.content.Media;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.Assert;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.chat.GeminiChatModel;

/**
 * Measures what all threads allocate for a request with a large image.
 */
final class ImageMemory {

	private static final int SIZE = 10_000_000;

	private static final int REQUESTS = 5;

	private ImageMemory() {
	}

	static void run() throws IOException {
		byte[] image = new byte[SIZE];
		new Random(1).nextBytes(image);
		Media media = Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(image).build();
		try (SinkServer server = new SinkServer(Work.TEXT_REPLY);
				ConfigurableApplicationContext starter = Applications.withStarter(server.baseUrl());
				ConfigurableApplicationContext springAi = Applications.withSpringAi(server.baseUrl());
				Client plain = Clients.forSpringAi(server.baseUrl())) {
			print("the starter", starter.getBean(ChatClient.Builder.class).build(), media, server);
			print("the starter on a plain Client", ChatClient.create(GeminiChatModel.builder(plain).build()), media,
					server);
			print("Spring AI", springAi.getBean(ChatClient.Builder.class).build(), media, server);
		}
	}

	private static void print(String name, ChatClient chat, Media image, SinkServer server) {
		Runnable request = () -> chat.prompt().user((user) -> user.text(Work.QUESTION).media(image)).call().content();
		Assert.state(server.capture(request).get(0).length > SIZE, "The image was not sent");
		long before = allocated();
		for (int i = 0; i < REQUESTS; i++) {
			request.run();
		}
		System.out.printf(Locale.ROOT, "For a 10 MB image, %s allocates %.2f times its size.%n", name,
				(double) (allocated() - before) / REQUESTS / SIZE);
	}

	private static long allocated() {
		ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
		return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds())).sum();
	}

}
