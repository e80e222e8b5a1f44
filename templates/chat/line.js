// The line to the server: who we are, the socket, and the messages that it has not yet acknowledged.

const SESSION_ENDED = 4401;

/** One stored value. Browsers may refuse storage, and the chat then lasts as long as the page. */
function keptIn(storage, name) {
  let value = null;
  return {
    get() {
      try { value = JSON.parse(window[storage].getItem(name)); } catch {}
      return value;
    },
    set(next) {
      value = next;
      try { next ? window[storage].setItem(name, JSON.stringify(next)) : window[storage].removeItem(name); } catch {}
    },
  };
}

/** Whose token this claims to be. Only the server checks that. */
function holderOf(token) {
  try {
    return JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).email;
  } catch {
    return null;
  }
}

class Line {
  constructor(server, token, changed, arrived) {
    Object.assign(this, { server, token, changed, arrived, socket: null, ready: false, failures: 0, timers: {} });
    this.session = keptIn("localStorage", `throughline.session ${server}`);
    this.unsent = keptIn("sessionStorage", `throughline.unsent ${server}`);
    this.clear();
    addEventListener("online", () => this.failures && this.connect());
  }

  clear() {
    Object.assign(this, { who: null, messages: [], standing: {}, outbox: [], notice: null, loaded: false, busy: null });
  }

  /** Start again as someone else. The screen is emptied at once, whether or not the server can be reached. */
  restart(token) {
    this.hangUp();
    this.clear();
    this.token = token;
    this.changed();
  }

  connect() {
    this.hangUp();
    const socket = (this.socket = new WebSocket(`${this.server.replace(/^http/, "ws")}/chat/socket`));
    socket.onopen = () => socket.send(JSON.stringify({ session: this.session.get(), token: this.token }));
    socket.onmessage = (event) => this.hear(JSON.parse(event.data));
    socket.onclose = (event) => this.lost(event.code);
    this.after("silence", 15, () => this.lost());
  }

  hangUp() {
    Object.values(this.timers).forEach(clearTimeout);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    Object.assign(this, { socket: null, ready: false, busy: null });
  }

  lost(code) {
    this.hangUp();
    if (code === SESSION_ENDED) this.messages = [];
    const seconds = Math.min(20, 0.25 * 2 ** this.failures++) * (0.5 + Math.random());
    this.after("retry", seconds, () => this.connect());
    this.changed();
  }

  after(name, seconds, then) {
    clearTimeout(this.timers[name]);
    this.timers[name] = setTimeout(then, seconds * 1000);
  }

  tell(frame) {
    if (this.ready) this.socket.send(JSON.stringify(frame));
  }

  /** A phone that changes network leaves a socket that looks open, so whatever expects an answer is timed. */
  ask(frame) {
    this.tell(frame);
    this.after("silence", 15, () => this.lost());
  }

  hear(frame) {
    clearTimeout(this.timers.silence);
    this.after("ping", 25, () => this.ask({ type: "ping" }));
    if (frame.type === "welcome") this.welcomed(frame);
    if (frame.type === "view") this.viewed(frame);
    if (frame.type === "ended") this.ended?.();
    if (frame.type === "stored") this.settle(frame.id, 204);
    if (frame.type === "refused") this.settle(frame.id, frame.status, frame.retry_after);
    this.changed();
  }

  welcomed({ session, who, can_mail: canMail }) {
    if (this.who && this.who !== who) {
      const hadChat = this.loaded;
      this.clear();
      if (hadChat) this.notice = "session_ended";
    }
    const unsent = this.unsent.get();
    if (!this.who && unsent?.who === who) this.outbox.unshift(...unsent.outbox);
    if (this.token && session) this.notice = "sign_in_failed";
    Object.assign(this, { who, canMail, ready: true, credentials: session ? { session } : { token: this.token } });
    this.session.set(session);
    this.flush();
  }

  viewed({ ids, messages, ...standing }) {
    const known = new Map(this.messages.map((message) => [message.id, message]));
    const fresh = messages.filter((message) => !known.has(message.id));
    for (const message of fresh) known.set(message.id, Object.assign(message, { live: this.loaded }));
    for (const { id, unseen } of messages) known.get(id).unseen = unseen; // an acknowledgement may have been lost
    this.messages = ids.map((id) => known.get(id));
    this.outbox = this.outbox.filter((item) => !this.messages.some((message) => message.sent_as === item.id));
    Object.assign(this, { standing, loaded: true, failures: 0 });
    this.arrived(fresh.filter((message) => message.role !== "customer" && (message.live || message.unseen)));
    this.flush();
  }

  say(text, more) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.outbox.push({ id, text: text.toWellFormed?.() ?? text, ...more });
    this.notice = null;
    this.flush();
    this.changed();
  }

  /** One message at a time, so that they arrive in the order in which they were written. */
  flush() {
    const waiting = this.outbox.filter((item) => !item.stored);
    if (this.who) this.unsent.set(waiting.length ? { who: this.who, outbox: waiting } : null);
    if (!this.ready || this.busy || !waiting.length) return;
    const [item] = waiting;
    this.busy = item.id;
    item.photos ? this.upload(item) : this.ask({ type: "say", ...item });
  }

  async upload(item) {
    const photos = item.photos.map(({ name, photo }) => ({ name, photo: photo.split(",")[1] }));
    const body = JSON.stringify({ ...item, ...this.credentials, photos });
    const request = { method: "POST", body, credentials: "omit", signal: AbortSignal.timeout(120_000) };
    const response = await fetch(`${this.server}/chat/photos`, request).catch(() => null);
    this.settle(item.id, response?.status ?? 503, Number(response?.headers.get("Retry-After")));
    this.changed();
  }

  settle(id, status, wait) {
    if (id !== this.busy || !id) return;
    const item = this.outbox.find((other) => other.id === id);
    const next = () => {
      this.busy = null;
      if (this.notice === "slow_down") this.notice = null;
      this.flush();
    };
    if (status === 401) return this.lost(SESSION_ENDED);
    if (status === 429 || status >= 500) {
      if (status === 429) this.notice = "slow_down";
      return this.after("resend", wait || 3, next);
    }
    if (item && status < 300) item.stored = true;
    else if (item) {
      this.outbox = this.outbox.filter((other) => other !== item);
      Object.assign(this, { notice: item.photos ? "bad_photo" : "not_sent", returned: item.text });
    }
    next();
  }

  acknowledge() {
    const unseen = this.messages.filter((message) => message.unseen);
    if (!this.ready || !unseen.length) return;
    this.tell({ type: "seen", ids: unseen.map((message) => message.id) });
    for (const message of unseen) message.unseen = false;
  }
}
