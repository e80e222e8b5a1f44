// The launcher and the panel. They live in a shadow root, where the page's styles do not reach.

const NEAR_END = 80;

class Widget {
  constructor(server, options) {
    this.isPage = "page" in options;
    const wanted = [options.language, document.documentElement.lang, ...navigator.languages];
    this.language = wanted.map((tag) => tag?.slice(0, 2).toLowerCase()).find((tag) => WORDS[tag]) ?? "en";
    this.words = WORDS[this.language];
    this.phone = matchMedia("(max-width: 520px), (max-height: 480px)");
    this.wasOpen = keptIn("sessionStorage", "throughline.open");
    this.hasChat = keptIn("localStorage", `throughline.chat ${server}`);
    this.pageToken = keptIn("sessionStorage", "throughline.token");
    this.tabs = new BroadcastChannel(`throughline ${server}`);
    this.tabs.onmessage = ({ data }) => (data === "ended" && this.line.token) || this.become(null);
    this.typed = keptIn("sessionStorage", `throughline.typed ${server}`);
    this.picked = keptIn("sessionStorage", `throughline.picked ${server}`);
    this.staged = [];
    this.rows = new Map();
    const token = this.isPage ? this.pageToken.get() : options.token || null;
    this.line = new Line(server, token, () => this.render(), (replies) => this.announce(replies));
    this.build(options);
  }

  build({ title, color }) {
    const words = this.words;
    this.badge = element("span", { class: "badge", "aria-hidden": "true" });
    this.launcher = button("launcher", words.open, () => this.open(), "chat");
    this.launcher.append(this.badge);
    this.status = element("p", { class: "status", role: "status" });
    this.endButton = button("quiet", words.end, () => this.askToEnd(true));
    const heading = element(this.isPage ? "h1" : "h2", { id: "title" }, title || words.title);
    const header = element("header", {}, element("span", { class: "mark" }, icon("chat")),
      element("div", {}, heading, this.status), this.endButton,
      !this.isPage && button("round", words.close, () => this.close(), "down"));
    // Replies are read out through `voice`. A live log would also read out the whole history when it loads.
    this.log = element("div", { class: "log", role: "log", "aria-live": "off", "aria-label": words.conversation, tabindex: 0 });
    this.voice = element("div", { class: "unseen", "aria-live": "polite" });
    this.notice = element("p", { class: "notice", role: "status" });
    this.buildPrompts();
    const parts = [header, this.log, this.notice, this.ending, this.buildComposer(), this.voice];
    this.panel = element(this.isPage ? "main" : "dialog", { class: "panel", "aria-labelledby": "title" }, ...parts);
    this.panel.addEventListener("close", () => this.panel.open || this.close());
    this.panel.addEventListener("keydown", (event) => {
      event.stopPropagation(); // the page cannot see that a field has the focus, and would take keys as its shortcuts
      if (event.key === "Escape" && !event.isComposing) this.isEnding ? this.askToEnd(false) : this.close();
    });
    this.root = element("div", { class: this.isPage ? "root page" : "root", lang: this.language, dir: "ltr" },
      !this.isPage && this.launcher, this.panel);
    if (/^#[0-9a-f]{6}$/i.test(color)) this.paint(color);
    const host = element("throughline-chat");
    const shadow = host.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.root);
    this.host = host;
  }

  buildPrompts() {
    const words = this.words;
    this.greeting = this.row({ role: "agent", text: words.greeting, photos: [] });
    this.typing = element("div", { class: "typing", role: "img", "aria-label": words.typing }, ...[1, 2, 3].map(() => element("i")));
    const answer = (className, text) => button(className, text, () => {
      this.line.say(text, { offer: this.line.standing.offer });
      this.focus();
    });
    this.choices = element("div", { class: "choices" }, answer("solid", words.yes), answer("outline", words.no));
    const stars = [1, 2, 3, 4, 5].map((count) => button("star", words.stars.replace("{}", count), () => this.rate(count), "star"));
    this.rating = element("div", { class: "rating", role: "group", "aria-label": words.rate_question },
      element("p", {}, words.rate_question), element("div", {}, ...stars));
    this.warning = element("p", {}, words.end_warning);
    this.ratingSlot = element("div");
    this.keepButton = button("outline", words.cancel, () => this.askToEnd(false));
    this.awaited = element("p", { class: "awaited" });
    this.address = element("input", { type: "email", autocomplete: "email", maxlength: 254, placeholder: words.address, "aria-label": words.address });
    this.address.onkeydown = (event) => event.key === "Enter" && this.end();
    this.ending = element("div", { class: "ending", role: "group", "aria-label": words.end_question },
      element("strong", {}, words.end_question), this.warning, this.awaited, this.address, this.ratingSlot,
      element("div", { class: "choices" }, this.keepButton, button("solid", words.end, () => this.end())));
  }

  buildComposer() {
    const words = this.words;
    const picker = element("input", { type: "file", accept: "image/*", multiple: "", hidden: "" });
    picker.onchange = () => this.stage([...picker.files]).then(() => (picker.value = ""));
    this.input = element("textarea", { rows: 1, placeholder: words.placeholder, "aria-label": words.placeholder, enterkeyhint: "send", dir: "auto" });
    this.input.oninput = () => (this.fit(), this.keepTyping());
    this.input.onpaste = (event) => event.clipboardData.getData("text") || this.stage([...event.clipboardData.files]);
    this.input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.send();
    };
    this.preview = element("div", { class: "preview" });
    this.sendButton = button("round send", words.send, () => this.send(), "send");
    this.composer = element("div", { class: "composer" }, this.preview,
      element("div", { class: "field" }, button("round", words.attach, () => picker.click(), "photo"), picker, this.input, this.sendButton));
    return this.composer;
  }

  /** The shop's colour, with whichever of black and white reads better on it. */
  paint(color) {
    const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2);
    this.root.style.setProperty("--accent", color);
    this.root.style.setProperty("--on-accent", 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff");
  }

  mount() {
    document.body.append(this.host);
    document.addEventListener("visibilitychange", () => this.render());
    // The Back button can restore a page whose chat has since been ended.
    addEventListener("pageshow", (event) => event.persisted && this.become(this.isPage ? this.pageToken.get() : this.line.token));
    // A growing field, or a phone's keyboard, must not cover the latest message.
    this.log.onscroll = () => (this.fromEnd = this.log.scrollHeight - this.log.scrollTop - this.log.clientHeight);
    new ResizeObserver(() => this.fromEnd > NEAR_END || (this.log.scrollTop = this.log.scrollHeight)).observe(this.log);
    if (this.isPage) {
      document.documentElement.lang = this.language;
      addEventListener("hashchange", () => this.readFragment());
      this.readFragment();
    }
    this.restoreTyping();
    if (this.isPage || (this.wasOpen.get() && !this.phone.matches)) this.open(this.isPage);
    else this.connectIfUseful();
    this.render();
  }

  readFragment() {
    const token = new URLSearchParams(location.hash.slice(1)).get("token");
    if (!token) return;
    history.replaceState(null, "", location.pathname);
    this.become(token);
  }

  /** A page on which nobody has chatted costs the server no socket. */
  connectIfUseful() {
    const useful = this.isOpen || (this.hasChat.get() && (this.line.token || this.line.session.get()));
    if (useful && !this.line.socket) this.line.connect();
  }

  open(takeFocus = true) {
    this.isOpen = true;
    if (!this.isPage && !this.panel.open) {
      this.phone.matches ? this.panel.showModal() : this.panel.toggleAttribute("open", true);
      this.wasOpen.set(true);
    }
    this.connectIfUseful();
    this.render(true);
    this.fit();
    if (takeFocus) this.focus();
  }

  close() {
    if (this.isPage || !this.isOpen) return;
    this.isOpen = this.isEnding = false;
    this.wasOpen.set(null);
    this.panel.close();
    this.render();
    this.launcher.focus();
  }

  /** On a phone, focus in the field would bring up a keyboard over the conversation. */
  focus() {
    (this.phone.matches ? this.log : this.input).focus();
  }

  become(token) {
    if (this.isPage) this.pageToken.set(token);
    this.input.value = this.address.value = "";
    this.isEnding = this.hasEnded = false;
    this.voice.replaceChildren();
    this.staged = [];
    this.line.restart(token);
    this.restoreTyping();
    this.connectIfUseful();
  }

  /** A renewed token of the same customer leaves the screen as it is. */
  signIn(token) {
    if (!this.line.token || holderOf(token) !== holderOf(this.line.token)) return this.become(token);
    this.line.token = token;
    if (this.line.socket) this.line.connect();
  }

  signOut(reason = "signed out") {
    this.typed.set(null);
    this.picked.set(null);
    this.line.unsent.set(null);
    this.line.session.set(null);
    this.hasChat.set(null);
    this.tabs.postMessage(reason);
    this.become(null);
  }

  askToEnd(asking) {
    this.isEnding = asking;
    this.render(true);
    asking ? this.keepButton.focus() : this.focus();
  }

  /** A guest's chat leaves this device. A customer who has signed in stays so. */
  get endForgets() {
    return !this.line.credentials?.token;
  }

  end() {
    const { line, address } = this;
    const email = (!address.hidden && address.value.trim()) || null;
    if (email && !address.reportValidity()) return;
    line.ended = () => {
      line.ended = null;
      if (this.endForgets) this.signOut("ended");
      Object.assign(this, { isEnding: false, hasEnded: true });
      line.notice = "ended";
      this.render(true);
      this.focus();
    };
    // An address must reach the server first. Without one, a guest can leave a shared computer even while it is down.
    if (line.ready) line.ask({ type: "end", email });
    else if (!email) line.ended();
  }

  /** A half-written message lasts as long as the tab, and is shown only to whoever wrote it. */
  keepTyping() {
    const isWriting = this.input.value || this.staged.length;
    this.typed.set(isWriting ? { holder: holderOf(this.line.token), text: this.input.value } : null);
  }

  restoreTyping() {
    const typed = this.typed.get();
    const isTheirs = typed && [null, holderOf(this.line.token)].includes(typed.holder);
    if (isTheirs) this.input.value = typed.text;
    this.staged = (isTheirs && this.picked.get()) || [];
    this.showStaged();
  }

  rate(rating) {
    this.line.tell({ type: "rate", rating });
    this.line.notice = "rate_thanks";
    this.line.standing.rateable = false;
    this.render();
    this.isEnding ? this.keepButton.focus() : this.focus();
  }

  async stage(files) {
    this.line.notice = null;
    for (const file of files) {
      const photo = await readPhoto(file);
      const bytes = photo && [...this.staged, photo].reduce((sum, each) => sum + 0.75 * each.photo.length, 0);
      if (!photo) this.line.notice = "bad_photo";
      else if (this.staged.length >= LIMITS.photos || bytes > LIMITS.together) this.line.notice = "many_photos";
      else this.staged.push(photo);
    }
    this.setStaged(this.staged);
  }

  setStaged(photos) {
    this.staged = photos;
    this.picked.set(null); // or an older set would stay, if this one is too large for the browser to keep
    if (photos.length) this.picked.set(photos);
    this.keepTyping();
    this.showStaged();
  }

  showStaged() {
    this.preview.replaceChildren(...this.staged.map((each) => element("span", {}, element("img", { src: each.photo, alt: this.words.photo }),
      button("round", this.words.remove_photo, () => (this.setStaged(this.staged.filter((other) => other !== each)), this.focus()), "cross"))));
    this.fit();
    this.render();
  }

  send() {
    const text = this.input.value.trim();
    if (text.length > LIMITS.text) this.line.notice = "too_long";
    else if (text || this.staged.length) {
      this.hasEnded = false;
      this.line.say(text, this.staged.length ? { photos: this.staged } : {});
      this.input.value = "";
      this.setStaged([]);
      this.input.focus();
    }
    this.render(true);
  }

  fit() {
    this.input.style.height = "";
    if (this.input.value && this.input.scrollHeight) this.input.style.height = `${this.input.scrollHeight}px`;
    this.sendButton.classList.toggle("ready", Boolean(this.input.value.trim() || this.staged.length));
  }

  announce(replies) {
    if (!replies.length) return;
    this.voice.replaceChildren(...replies.map((reply) => element("p", {}, `${this.author(reply)}: ${reply.text}`)));
  }

  author(message) {
    return message.role === "customer" ? this.words.you : message.author || this.words[message.role === "staff" ? "team" : "assistant"];
  }

  row(message) {
    const own = message.role === "customer";
    const at = message.at && new Date(message.at);
    const day = at && at.toDateString() !== new Date().toDateString() ? { month: "short", day: "numeric" } : {};
    const time = at && element("time", { datetime: message.at }, at.toLocaleString(this.language, { ...day, hour: "numeric", minute: "2-digit" }));
    const photos = message.photos.map((src) => element("img", {
      src: new URL(src, this.line.server), alt: own ? this.words.photo : this.author(message), loading: "lazy", referrerpolicy: "no-referrer",
    }));
    const files = (message.files ?? []).map(({ name, path }) => element("div", { class: "bubble" },
      element("a", { href: new URL(path, this.line.server), target: "_blank", rel: "noopener noreferrer" }, name)));
    const text = own ? [message.text] : prose(message.prompt ?? message.text, message.live && message.role === "agent");
    const row = element("div", { class: `row ${message.role}` },
      element("div", { class: own ? "unseen" : "from" }, element("b", {}, this.author(message)), time),
      photos.length > 0 && element("div", { class: "photos" }, ...photos),
      message.text && element("div", { class: "bubble", dir: "auto" }, ...text), ...files,
      message.options?.length > 0 && this.optionsOf(message));
    // Once shown, the words must not fade in again whenever the panel is reopened.
    row.addEventListener("animationend", (event) => event.target.classList.remove("word"));
    return row;
  }

  /** Disabling a fieldset disables every button in it. */
  optionsOf({ options }) {
    return element("fieldset", { class: "options" }, ...options.map(({ label }) => button("outline", label, () => {
      this.line.say(label, { offer: this.line.standing.offer });
      this.focus();
      this.render(true);
    })));
  }

  renderRows() {
    const { messages, outbox, standing, ready } = this.line;
    const before = this.rows;
    this.rows = new Map();
    const keep = (key, make) => this.rows.set(key, before.get(key) ?? make()).get(key);
    const said = messages.map((message) => keep(message.id, () => this.row(message)));
    const unsent = outbox.map((item) => {
      const row = keep(item.id, () => this.row({ role: "customer", text: item.text, photos: (item.photos ?? []).map(({ photo }) => photo) }));
      item.stored ? delete row.dataset.sending : (row.dataset.sending = this.words.sending);
      return row;
    });
    const idle = !outbox.length;
    said.forEach((row, at) => row.querySelector(".options")?.toggleAttribute("disabled", !idle || messages[at].id !== standing.choosing));
    const rateable = ready && standing.rateable;
    const prompts = [
      ready && standing.typing && this.typing,
      idle && standing.offer && !standing.choosing && this.choices,
      idle && rateable && (standing.resolved || this.hasEnded) && !this.isEnding && this.rating,
    ];
    arrange(this.log, [this.greeting, ...said, ...unsent, ...prompts.filter(Boolean)]);
    arrange(this.ratingSlot, this.isEnding && rateable ? [this.rating] : []);
  }

  render(toEnd = false) {
    const { line, words, log } = this;
    const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight <= NEAR_END;
    const setText = (node, text) => node.textContent === text || (node.textContent = text);
    this.renderRows();
    const { person, waiting } = line.standing;
    const helper = person === "" ? words.with_team : person && words.with_person.replace("{}", () => person);
    setText(this.status, helper || (waiting ? words.waiting : words.assistant));
    this.status.dataset.with = helper ? "person" : waiting ? "queue" : "assistant";
    setText(this.notice, words[line.failures > 1 ? "offline" : line.notice] ?? "");
    if (line.returned && !this.input.value) this.input.value = line.returned;
    line.returned = null;
    this.endButton.hidden = !line.messages.length || Boolean(this.hasEnded);
    this.ending.hidden = !this.isEnding;
    this.composer.hidden = Boolean(this.isEnding);
    this.warning.hidden = !this.endForgets;
    const reach = !line.canMail ? (this.endForgets ? "end_unreachable" : "end_return") : line.standing.proven ? "end_mailed" : "end_ask_address";
    setText(this.awaited, helper || waiting ? words[reach] : "");
    this.address.hidden = !(helper || waiting) || reach !== "end_ask_address";
    if (line.loaded) this.hasChat.set(line.messages.length > 0);
    if (this.isOpen && !document.hidden) line.acknowledge();
    const unread = line.messages.filter((message) => message.unseen).length;
    setText(this.badge, unread ? String(unread) : "");
    this.launcher.setAttribute("aria-label", unread ? words.open_unread.replace("{}", unread) : words.open);
    this.launcher.hidden = Boolean(this.isOpen);
    if (toEnd || wasAtEnd) log.scrollTop = log.scrollHeight;
  }
}

if (!window.Throughline) {
  const script = document.currentScript;
  const widget = new Widget(new URL(script.src).origin, script.dataset);
  const whenReady = (work) => (document.body ? work() : addEventListener("DOMContentLoaded", work));
  whenReady(() => widget.mount());
  window.Throughline = {
    open: () => whenReady(() => widget.open()),
    close: () => widget.close(),
    signIn: (token) => widget.signIn(token),
    signOut: () => widget.signOut(),
  };
}
