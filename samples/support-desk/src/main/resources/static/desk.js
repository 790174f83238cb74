// Talks to the server, which stores every event. After a reload or a lost connection, the page asks for the rest.

import { $, closeBrokenTurn, show } from "./view.js";

const conversation = localStorage.getItem("conversation");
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

function report(failure) {
	$("problem").hidden = !failure;
	$("problem").textContent = failure instanceof Refusal ? failure.message : "The desk cannot be reached.";
}

function receive(event) {
	shown++;
	show(event);
}

function setState(state) {
	document.body.dataset.state = state;
	$("send").disabled = $("suggestions").disabled = state !== "ready";
	$("send").hidden = state === "running";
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
	for (let wasOffline = false; ; await new Promise((resolve) => setTimeout(resolve, 400))) {
		try {
			const state = await fetchMissedEvents();
			if (wasOffline) {
				report(null);
				wasOffline = false;
			}
			if (!state.running) {
				closeBrokenTurn();
				approval = state.approval;
				return setState(approval ? "waiting" : "ready");
			}
			setState("running");
		} catch (failure) {
			if (failure.status === 404) {
				return startOver();
			}
			report(failure);
			wasOffline = true;
		}
	}
}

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
	report(null);
	try {
		await fetchMissedEvents();
		const response = await request(`/${conversation}/${path}`, body);
		onAccepted?.();
		setState("running");
		// If the stream breaks, the turn goes on, and follow() gets the rest.
		await readEvents(response).catch(console.warn);
	} catch (failure) {
		report(failure);
	}
	await follow();
}

async function startOver() {
	localStorage.setItem("conversation", await (await request("", {})).json());
	location.reload();
}

$("composer").onsubmit = (event) => {
	event.preventDefault();
	takeTurn("messages", { text: $("question").value }, () => $("composer").reset());
};
$("suggestions").onclick = ({ target }) => {
	if (target.matches("button")) {
		takeTurn("messages", { text: target.textContent });
	}
};
$("log").onclick = ({ target }) => {
	if (target.matches(".decision button")) {
		takeTurn(`approvals/${approval}`, { approved: target.value === "approve" });
	}
};
$("stop").onclick = () => request(`/${conversation}/stop`, {}).catch(report);
$("new").onclick = () => startOver().catch(report);

(conversation ? follow() : startOver()).catch(report);
