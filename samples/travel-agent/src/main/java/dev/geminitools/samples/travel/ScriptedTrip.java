package dev.geminitools.samples.travel;

import dev.geminitools.test.Reply;

/**
 * The model's side of the conversation, for a run without a key.
 */
final class ScriptedTrip {

	private ScriptedTrip() {
	}

	static Reply[] replies() {
		return new Reply[] {
				Reply
					.call("findTrain",
							"""
									{"journey": {"from": {"city": "Oslo", "country": "Norway"}, "to": {"city": "Bergen", "country": "Norway"}, "date": "2027-05-14"},
									 "adults": 2}""")
					.withSearch("Bergen events May 2027"),
				Reply.call("addUpCosts",
						"""
								{"cost": {"label": "Trip", "euros": 0, "parts": [
								  {"label": "Train", "euros": 129.00, "parts": []},
								  {"label": "Stay", "euros": 180, "parts": [{"label": "Breakfast", "euros": 36.40, "parts": []}]}]}}"""),
				Reply.text("""
						{"title": "Two days in Bergen", "totalEuros": 345.40, "days": [
						  {"date": "2027-05-14", "activities": ["Train from Oslo at 08:25", "Evening at Bryggen"]},
						  {"date": "2027-05-15", "activities": ["Funicular up the mountain", "Fish market"]}]}""")
					.withSource("What is on in Bergen", "https://example.com/bergen") };
	}

}
