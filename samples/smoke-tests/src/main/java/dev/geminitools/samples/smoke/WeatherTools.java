package dev.geminitools.samples.smoke;

import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;

@Component
class WeatherTools {

	@Tool(description = "The weather in a city")
	Weather weather(String city) {
		return new Weather("rain", 9);
	}

	record Weather(String sky, int celsius) {
	}

}
