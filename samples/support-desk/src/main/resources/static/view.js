// Draws events, live or stored. Whatever a model, a tool or a user wrote becomes a text node, never markup.

export const $ = (id) => document.getElementById(id);

let sources = null;
let acceptedTicket = {};
let ticketIsCurrent = true;
let turnIsOpen = false;
let refundRan = false;

// By the reason of the starter's Failed event.
const failures = {
	BLOCKED: "Gemini would not answer that. Please try other words.",
	UNAVAILABLE: "Gemini is busy or cannot be reached. Please try again in a minute.",
	QUOTA: "The desk has used up its Gemini quota. Please come back later.",
	NO_ANSWER: "Gemini gave no usable answer. Please try again.",
};

function explain(reason) {
	return refundRan ? "The answer broke off. The refund's outcome is shown above, so you need not ask again."
		: failures[reason] ?? "Something went wrong at the desk. Please come back later.";
}

function element(tag, className, ...children) {
	const node = Object.assign(document.createElement(tag), { className });
	node.append(...children);
	return node;
}

const add = (...parts) => $("log").appendChild(element(...parts));

function extend(className, text) {
	const last = $("log").lastElementChild;
	(last?.className === className ? last : add("p", className)).append(text);
}

const money = new Intl.NumberFormat("en", { style: "currency", currency: "EUR" });

const describe = (values) => Object.entries(values)
	.map(([name, value]) => name === "euros" ? `amount: ${money.format(value)}` : `${name}: ${value}`).join(", ");

const runningTools = () => [...document.querySelectorAll(".tool.running")];

// The scroller is reversed, so its end is at 0.
export const scrollToEnd = () => $("scroller").scrollTo(0, 0);

function link({ title, uri }) {
	return /^https?:\/\//i.test(uri)
		? Object.assign(element("a", "", title || uri), { href: uri, target: "_blank", rel: "noopener noreferrer" })
		: element("span", "", title || uri);
}

// Google's terms ask that its HTML be shown. The sandbox keeps it from running scripts or reaching this page.
function searchSuggestions(html) {
	return Object.assign(element("iframe", ""), {
		title: "Search suggestions",
		sandbox: "allow-popups allow-popups-to-escape-sandbox",
		srcdoc: `<base target="_blank">${html}`,
	});
}

function showTicket(ticket, isDraft) {
	for (const field of ["subject", "order", "status", "summary"]) {
		$(field).textContent = ticket[field] ?? "";
	}
	// A draft has not been checked, so it can have any shape.
	$("nextSteps").replaceChildren(...[ticket.nextSteps ?? []].flat().map((step) => element("li", "", step)));
	$("status").dataset.value = $("status").textContent;
	$("ticket").ariaBusy = isDraft;
}

function beginTurn() {
	closeBrokenTurn();
	turnIsOpen = true;
	ticketIsCurrent = refundRan = false;
	sources = null;
}

function endTurn() {
	turnIsOpen = false;
	for (const tool of runningTools()) {
		tool.className = "tool failed";
		tool.querySelector(".state").textContent = "outcome unknown";
	}
	$("stale").hidden = ticketIsCurrent || !acceptedTicket.status;
	showTicket(acceptedTicket, false);
}

// A turn has no last event if its server went down.
export function closeBrokenTurn() {
	if (turnIsOpen) {
		views.Failed({ message: "The desk was interrupted before it had finished." });
	}
}

// The server says whether the last approval waits. It waits again after a decision that failed before any tool ran.
export function offerDecision(waits) {
	const card = [...document.querySelectorAll(".approval")].at(-1);
	if (waits && card?.querySelector(".decided")) {
		card.querySelector(".decided").replaceWith(decisionButtons());
		$("log").append(card);
	}
	if (!waits) {
		closeDecision("No longer waiting");
	}
}

const decisionButtons = () => Object.assign(element("fieldset", "decision",
	Object.assign(element("button", "primary", "Approve"), { value: "approve" }),
	Object.assign(element("button", "", "Deny"), { value: "deny" })), { disabled: true });

const closeDecision = (outcome) => document.querySelector(".decision")?.replaceWith(element("p", "decided", outcome));

export function clear() {
	$("log").replaceChildren();
	acceptedTicket = {};
	endTurn();
}

const views = {
	Asked({ text }) {
		beginTurn();
		closeDecision("No longer waiting");
		add("p", "asked", text);
	},
	Thought: ({ text }) => extend("thought", text),
	Text: ({ text }) => extend("text", text),
	ToolStarted({ id, name, arguments: values }) {
		refundRan ||= name === "refund";
		const summary = element("summary", "", element("b", "", name), element("span", "arguments", describe(values)),
			element("span", "state", "running"));
		add("details", "tool running", summary).dataset.call = `${name} ${id}`;
	},
	// Gemini can give two calls the same id.
	ToolFinished({ id, name, result, error }) {
		const tool = runningTools().find((row) => row.dataset.call === `${name} ${id}`);
		tool.className = error == null ? "tool done" : "tool failed";
		tool.open = error != null;
		tool.querySelector(".state").textContent = error == null ? "done" : "failed";
		tool.append(element("pre", "", error ?? result));
	},
	Picture({ url }) {
		Object.assign(add("img", "picture"), { src: url, alt: "A picture from the tool" });
	},
	// Each of these events holds all the sources of its turn so far.
	Sources(found) {
		sources?.remove();
		sources = add("div", "sources", ...[...found.sources, ...found.citations].map(link));
		if (found.searchEntryPoint) {
			sources.append(searchSuggestions(found.searchEntryPoint));
		}
	},
	ApprovalNeeded({ calls }) {
		add("section", "approval", element("h3", "", "Approval needed"),
			...calls.map((call) => element("p", "", element("b", "", call.name), " ", describe(call.arguments))),
			decisionButtons());
		scrollToEnd();
	},
	Decided({ approved }) {
		beginTurn();
		offerDecision(true);
		closeDecision(approved ? "Approved" : "Denied");
	},
	Correction: () => showTicket(acceptedTicket, false),
	PartialAnswer: ({ value }) => showTicket(value, true),
	Answer({ value }) {
		acceptedTicket = value;
		ticketIsCurrent = true;
		showTicket(value, false);
	},
	Finished({ finishReason }) {
		if (finishReason === "MAX_TOKENS") {
			add("p", "note", "The answer was cut at its length limit.");
		} else if (!$("log").lastElementChild.matches(".text, .sources, .approval")) {
			add("p", "failure", "Gemini gave no answer.");
		}
	},
	Problem: ({ message }) => add("p", "failure", message),
	Done: endTurn,
	Stopped() {
		endTurn();
		add("p", "note", "Stopped.");
	},
	Failed({ reason, message = explain(reason) }) {
		endTurn();
		add("p", "failure", message);
	},
};

export const show = (event) => views[event.kind]?.(event);
