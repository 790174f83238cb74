// Talks to the server, which stores every event. After a reload or a lost connection, the page asks for the rest.

import { $, clear, closeBrokenTurn, offerDecision, scrollToEnd, show } from "./view.js";

let conversation = localStorage.getItem("conversation") || null;
let shown = 0;
let approval = null;

class Refusal extends Error {
	constructor(status, detail) {
		super(detail ?? `The desk answered with status ${status}.`);
		this.status = status;
	}
}

async function request(path, body) {
	const response = await fetch(`conversations${path}`,
		body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
	if (!response.ok) {
		throw new Refusal(response.status, (await response.json().catch(() => ({}))).detail);
	}
	return response;
}

function tell(message) {
	$("problem").hidden = !message;
	$("problem").textContent = message;
}

const report = (failure) => tell(failure instanceof Refusal ? failure.message : "The desk cannot be reached.");

function receive(event) {
	shown++;
	show(event);
}

const hints = {
	waiting: "Approve or deny first.",
	running: "The desk is still answering. Wait, or press Stop.",
};

function setState(state) {
	if (Object.values(hints).includes($("problem").textContent) && $("problem").textContent !== hints[state]) {
		tell("");
	}
	document.body.dataset.state = state;
	// A disabled Send would swallow Enter, and the hint with it.
	$("send").ariaDisabled = $("suggestions").disabled = state !== "ready";
	$("working").hidden = state !== "sending" && state !== "running";
	$("stop").hidden = state !== "running";
	document.querySelectorAll(".decision").forEach((buttons) => { buttons.disabled = state !== "waiting"; });
}

async function fetchMissedEvents() {
	const state = await (await request(`/${conversation}?skip=${shown}`)).json();
	state.events.forEach(receive);
	return state;
}

// Follows the conversation until no turn runs, on whichever instance.
async function follow() {
	for (let wasOffline = false; conversation; await new Promise((resolve) => setTimeout(resolve, 400))) {
		try {
			const state = await fetchMissedEvents();
			if (wasOffline) {
				tell("");
				wasOffline = false;
			}
			if (!state.running) {
				closeBrokenTurn();
				approval = state.approval;
				offerDecision(approval);
				return setState(approval ? "waiting" : "ready");
			}
			setState("running");
		} catch (failure) {
			if (failure.status === 404) {
				forget();
				break;
			}
			report(failure);
			wasOffline = true;
		}
	}
	setState("ready");
}

// The cookie is gone, and the conversation with it. The page stays, and so does what was typed.
function forget() {
	conversation = null;
	shown = 0;
	localStorage.removeItem("conversation");
	clear();
	tell("That conversation is no longer available. Your next message starts a new one.");
}

async function listConversations() {
	const all = await (await request("")).json();
	$("conversations").replaceChildren(...all.map(({ id, title, waiting }) =>
		new Option(`${waiting ? "Approval waits: " : ""}${title.slice(0, 60)}`, id)));
	if (!conversation) {
		$("conversations").prepend(new Option("Earlier conversations", ""));
	}
	$("conversations").value = conversation ?? "";
	$("conversations").hidden = all.length === 0;
}

const catchUp = () => follow().then(listConversations).catch(report);

// EventSource cannot POST, so the server-sent events are read here. Each is one line of JSON.
async function readEvents(response) {
	const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
	let rest = "";
	for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
		const lines = (rest + chunk.value).split("\n");
		rest = lines.pop();
		lines.filter((line) => line.startsWith("data:")).forEach((line) => receive(JSON.parse(line.slice(5))));
	}
}

async function takeTurn(path, body, onAccepted) {
	setState("sending");
	tell("");
	scrollToEnd();
	try {
		conversation ??= await (await request("", body)).json();
		localStorage.setItem("conversation", conversation);
		await fetchMissedEvents();
		const response = await request(`/${conversation}/${path}`, body);
		onAccepted?.();
		setState("running");
		// If the stream breaks, the turn goes on, and follow() gets the rest.
		await readEvents(response).catch(console.warn);
	} catch (failure) {
		report(failure);
	}
	await catchUp();
}

function switchTo(id) {
	localStorage.setItem("conversation", id);
	location.reload();
}

$("composer").onsubmit = (event) => {
	event.preventDefault();
	const text = $("question").value;
	const { state } = document.body.dataset;
	if (text.trim() && state === "ready") {
		takeTurn("messages", { text }, () => { $("question").value = $("question").value.replace(text, ""); });
	} else if (text.trim() && hints[state]) {
		tell(hints[state]);
		scrollToEnd();
	}
};
$("suggestions").onclick = ({ target }) => {
	if (target.matches("button")) {
		takeTurn("messages", { text: target.textContent });
	}
};
$("log").onclick = ({ target }) => {
	if (target.matches(".decision button")) {
		takeTurn(`approvals/${approval}`, { approved: target.value === "approve" });
		$("question").focus();
	}
};
$("stop").onclick = () => {
	request(`/${conversation}/stop`, {}).catch(report);
	$("question").focus();
};
$("new").onclick = () => switchTo("");
$("conversations").onchange = ({ target }) => switchTo(target.value);

const narrow = matchMedia("(width < 36rem)");
narrow.onchange = () => { $("panel").open = !narrow.matches; };
narrow.onchange();

catchUp();
