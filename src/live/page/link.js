// The page's one way to the rehearsal. Its events are `state`, `desk`, `picture`, `sent`, `refused` and `lost`.
const events = new EventTarget();
const tell = (name, detail) => events.dispatchEvent(new CustomEvent(name, {detail}));
export const on = (name, handle) => events.addEventListener(name, (event) => handle(event.detail));

export let state = null;
export let desk = null;

const waiting = [];
let sending = false;
let lastTicket = 0;

// Whether the state has caught up with all that the page has asked for.
export const settled = () => !sending && state !== null && state.ticket >= lastTicket;

// One at a time, so that they arrive in order. Of a run with the same topic, only the last is sent.
export async function send(request, topic) {
  if (topic && waiting.at(-1)?.topic === topic) waiting.pop();
  waiting.push({request, topic, at: performance.now()});
  if (sending) return;
  sending = true;
  while (waiting.length > 0) {
    const next = waiting.shift();
    try {
      const response = await fetch("do", {method: "POST", body: JSON.stringify(next.request)});
      if (!response.ok) throw new Error(await response.text());
      lastTicket = (await response.json()).ticket;
      tell("sent", {ticket: lastTicket, at: next.at});
    } catch (error) {
      tell("refused", error.message);
    }
  }
  sending = false;
  // The state that answers it may have come first.
  if (settled()) tell("state", state);
}

async function follow(name, read) {
  for (let seen = 0; ;) {
    let response;
    try {
      response = await fetch(`${name}?seen=${seen}`);
      if (!response.ok) throw new Error(response.statusText);
      if (response.status === 204) continue;
      tell(name, await read(response));
      seen = response.headers.get("Throng-Edition");
    } catch {
      tell("lost");
      seen = 0;
      await new Promise((resume) => setTimeout(resume, 2000));
    }
  }
}

export function connect() {
  follow("desk", async (response) => (desk = await response.json()));
  follow("state", async (response) => (state = await response.json()));
  follow("picture", async (response) => ({
    ...JSON.parse(response.headers.get("Throng-Caption")),
    bitmap: await createImageBitmap(await response.blob()),
  }));
}
