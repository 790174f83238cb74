// Draws events, live or stored. Whatever a model, a tool or a user wrote becomes a text node, never markup.

export const $ = (id) => document.getElementById(id);

const tools = new Map();
let sources = null;
let acceptedTicket = {};
let turnIsOpen = false;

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

const describe = (values) => Object.entries(values).map(([name, value]) => `${name}: ${value}`).join(", ");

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
	sources = null;
}

function endTurn() {
	turnIsOpen = false;
	for (const tool of tools.values()) {
		tool.className = "tool failed";
		tool.querySelector(".state").textContent = "outcome unknown";
	}
	tools.clear();
	showTicket(acceptedTicket, false);
}

// A turn has no last event if its server went down.
export function closeBrokenTurn() {
	if (turnIsOpen) {
		views.Failed({ message: "The desk was interrupted before it had finished." });
	}
}

const views = {
	Asked({ text }) {
		beginTurn();
		document.querySelector(".decision")?.remove();
		add("p", "asked", text);
	},
	Thought: ({ text }) => extend("thought", text),
	Text: ({ text }) => extend("text", text),
	ToolStarted({ id, name, arguments: values }) {
		const summary = element("summary", "", element("b", "", name), element("span", "arguments", describe(values)),
			element("span", "state", "running"));
		tools.set(id, add("details", "tool running", summary));
	},
	ToolFinished({ id, result, error }) {
		const tool = tools.get(id);
		tools.delete(id);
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
		const buttons = element("fieldset", "decision",
			Object.assign(element("button", "primary", "Approve"), { value: "approve" }),
			Object.assign(element("button", "", "Deny"), { value: "deny" }));
		buttons.disabled = true;
		add("section", "approval", element("h3", "", "Approval needed"),
			...calls.map((call) => element("p", "", element("b", "", call.name), " ", describe(call.arguments))), buttons);
	},
	Decided({ approved }) {
		beginTurn();
		document.querySelector(".decision")?.replaceWith(element("p", "decided", approved ? "Approved" : "Denied"));
	},
	Correction({ reason }) {
		add("p", "note", `Asking Gemini again: ${reason}`);
		showTicket(acceptedTicket, false);
	},
	PartialAnswer: ({ value }) => showTicket(value, true),
	Answer({ value }) {
		acceptedTicket = value;
		showTicket(value, false);
	},
	Finished({ finishReason }) {
		if (finishReason === "MAX_TOKENS") {
			add("p", "note", "The answer was cut at its length limit.");
		}
	},
	Done: endTurn,
	Stopped() {
		endTurn();
		add("p", "note", "Stopped.");
	},
	Failed({ message }) {
		endTurn();
		add("p", "failure", message);
	},
};

export const show = (event) => views[event.kind]?.(event);
