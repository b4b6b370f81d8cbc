// Saves a form as it changes, shows how that went, and keeps unsaved text in the browser until the server has it.
import { dropDraft, keepDraft, findDraft } from "./drafts.js";
import { answeredWith, on, post, TEXTS, toast } from "./page.js";

const PAUSE_MS = 600;
const RETRY_MS = 3000;
const IS_READ_ONLY = document.body.matches(".read-only");

export class Autosave {
  #changeCount = 0;
  #savedCount = 0;
  #timer;
  #running = Promise.resolve();
  #hasDraft = false;
  #restore;
  #showMerged;
  #isDeleted;
  #ownPageToken = null;
  #focusedId = "";
  #state = document.querySelector("#save-state");
  #problem = document.querySelector("#save-problem");
  #dialog = document.querySelector("#conflict");

  /**
   * `restore(fields)` puts a draft's fields back into the form, and `showMerged(answer)` shows the form as the server
   * has merged it with newer work. Each tells whether it could.
   */
  constructor(form, { restore, showMerged, isDeleted = () => false }) {
    this.form = form;
    this.#restore = restore;
    this.#showMerged = showMerged;
    this.#isDeleted = isDeleted;
    this.start();
    if (IS_READ_ONLY) return;
    form.addEventListener("input", () => this.changed());
    form.addEventListener("submit", (event) => event.preventDefault());
    this.#problem.querySelector("button").addEventListener("click", () => this.flush());
    this.#dialog.addEventListener("submit", (event) => {
      if (event.submitter.value === "save") this.#resolveConflict(new FormData(event.target));
    });
    this.#saveBeforeLeaving();
    document.addEventListener("DOMContentLoaded", () => this.#announceEarlyEdits());
  }

  /** Call when the form has been filled with something else to edit. */
  start() {
    this.showSaved();
    if (!this.lockIfReadOnly()) this.#recover();
  }

  lockIfReadOnly() {
    if (!IS_READ_ONLY) return false;
    for (const field of this.form.querySelectorAll("textarea")) field.readOnly = true;
    for (const control of this.form.querySelectorAll("select, [type=checkbox]")) control.inert = true;
    return true;
  }

  get isSaved() {
    return this.#savedCount === this.#changeCount;
  }

  showSaved() {
    this.#show(this.#isDeleted() ? "deleted" : "saved");
  }

  changed() {
    if (IS_READ_ONLY) return;
    this.#changeCount++;
    this.#hasDraft = keepDraft(this.form, new FormData(this.form));
    if (this.#problem.hidden) this.#show("saving");
    this.#schedule(PAUSE_MS);
  }

  /** Saves now. Saves go one at a time, so that each builds on the last. */
  flush(choices) {
    clearTimeout(this.#timer);
    this.#running = this.#running.then(() => this.#save(choices));
    return this.#running;
  }

  #schedule(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  async #save(choices = []) {
    if (this.isSaved) return;
    const sentCount = this.#changeCount;
    const fields = new FormData(this.form);
    for (const [name, value] of choices) fields.set(name, value);
    let response, body;
    try {
      response = await post(this.form.dataset.saveUrl, fields);
      body = await response.text();
    } catch {
      return this.#fail(TEXTS.unreachable, { retry: true });
    }
    const isJson = response.headers.get("Content-Type")?.includes("json");
    if (response.ok && isJson) return this.#acknowledge(sentCount, fields, JSON.parse(body));
    if (response.status === 412 && isJson) return this.#saveMerged(sentCount, JSON.parse(body), choices);
    if (response.status === 409) return this.#showConflict(body);
    const cause = isJson ? JSON.parse(body).error : answeredWith(response.status);
    // After a 422 the same text would only be rejected again.
    this.#fail(cause, { retry: response.status !== 422 });
  }

  #saveMerged(sentCount, answer, choices) {
    // Showing the merge would wipe out what was typed meanwhile, so ask again with that included.
    if (sentCount !== this.#changeCount || !this.#showMerged(answer)) return this.#save(choices);
    this.form.elements.revision.value = answer.revision;
    this.changed();
    toast(TEXTS.merged);
    return this.#save();
  }

  #acknowledge(sentCount, fields, answer) {
    this.#savedCount = sentCount;
    this.form.elements.revision.value = answer.revision;
    this.#problem.hidden = true;
    // A conflict that was put off is over, so the next one is shown at once.
    this.#dialog.returnValue = "";
    dropDraft(this.form);
    // The page that left a recovered draft may still be open, so its token is borrowed for one save only.
    if (this.#ownPageToken) {
      this.form.elements.page.value = this.#ownPageToken;
      this.#ownPageToken = null;
    }
    if (!this.isSaved) keepDraft(this.form, new FormData(this.form));
    this.form.dispatchEvent(new CustomEvent("saved", { detail: { fields, answer } }));
    if (this.isSaved) this.showSaved();
    else this.#show("saving");
  }

  #fail(cause, { retry, buttonText = TEXTS.tryNow }) {
    const kept = this.#hasDraft ? TEXTS.kept : TEXTS.stillHere;
    this.#problem.querySelector("p").textContent = `${cause} ${kept} ${retry ? TEXTS.retrying : ""}`;
    this.#problem.querySelector("button").textContent = buttonText;
    this.#problem.hidden = false;
    this.#show("failed");
    if (retry) this.#schedule(RETRY_MS);
  }

  #showConflict(html) {
    const isPostponed = this.#dialog.returnValue === "later" && !this.#problem.contains(document.activeElement);
    this.#fail(TEXTS.newer, { retry: false, buttonText: TEXTS.compare });
    if (isPostponed || this.#dialog.open) return;
    this.#focusedId = document.activeElement.id;
    this.#dialog.innerHTML = html;
    this.#dialog.returnValue = "later";
    this.#dialog.showModal();
    // The user may be in mid-word, and a space must not choose for them.
    this.#dialog.tabIndex = -1;
    this.#dialog.focus();
  }

  async #resolveConflict(choices) {
    // A key pressed now could be in the very field that a choice replaces.
    this.form.inert = true;
    await this.flush(choices);
    this.form.inert = false;
    document.getElementById(this.#focusedId)?.focus();
  }

  #show(state) {
    this.#state.dataset.state = state;
    this.#state.textContent = TEXTS[state];
  }

  /** The page can be typed into before its scripts arrive, when nothing is listening yet. */
  #announceEarlyEdits() {
    const announce = (selector, isEdited) => {
      for (const element of this.form.querySelectorAll(selector)) {
        if (isEdited(element)) element.dispatchEvent(new Event("input", { bubbles: true }));
      }
    };
    announce("textarea", (field) => field.value !== field.defaultValue);
    announce("[type=checkbox]", (box) => box.checked !== box.defaultChecked);
    announce("option[selected]", (option) => !option.selected);
  }

  async #recover() {
    const draft = findDraft(this.form);
    if (!draft || !(await this.#restore(draft))) return;
    // Carrying on as the page that left the draft lets the server tell our own saves from someone else's.
    dropDraft(this.form);
    this.#ownPageToken = this.form.elements.page.value;
    for (const name of ["page", "revision"]) this.form.elements[name].value = draft.get(name);
    this.changed();
    toast(TEXTS.recovered);
    this.flush();
  }

  #saveBeforeLeaving() {
    const afterSaving = async (event, proceed) => {
      if (this.isSaved || event.defaultPrevented) return;
      event.preventDefault();
      await this.flush();
      if (this.isSaved) proceed();
      else toast(TEXTS.staying);
    };
    // This listens on the window, so that it runs after the page's own handlers for links.
    window.addEventListener("click", (event) => {
      const link = event.target.closest("a[href]:not([target], [href^='#'])");
      const address = link?.href;
      const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
      if (link && !opensElsewhere) afterSaving(event, () => location.assign(address));
    });
    on("submit", "form[method=post], form[action]", (form, event) => {
      afterSaving(event, () => form.requestSubmit(event.submitter));
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.flush();
    });
    window.addEventListener("online", () => this.flush());
    window.addEventListener("beforeunload", (event) => {
      if (!this.isSaved && !this.#hasDraft) event.preventDefault();
    });
    document.addEventListener("keydown", (event) => {
      if (event.code !== "KeyS" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.flush();
    });
  }
}
