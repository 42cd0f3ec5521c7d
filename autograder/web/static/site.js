// Conveniences only: every page works without this script.

const DRAFT = "draft:";

// Storage may be switched off or full, and the page must work all the same.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// Only what is typed here is kept, so a draft never hides an answer that was submitted from elsewhere.
function keepDraft(form) {
  const key = DRAFT + form.dataset.draft;
  const draft = stored((storage) => JSON.parse(storage.getItem(key))) ?? {};
  if (!("posted" in form.dataset)) {
    for (const [name, value] of Object.entries(draft)) {
      const field = form.elements.namedItem(name);
      if (field) field.value = value;
    }
  }
  form.addEventListener("input", ({ target }) => {
    draft[target.name] = target.value;
    stored((storage) => storage.setItem(key, JSON.stringify(draft)));
    // A verdict on the earlier answer says nothing of this one.
    target.closest("li").querySelector("[data-mark]")?.classList.add("outdated");
  });
}

function showReadings(form) {
  let timer;
  let latest = 0;
  async function ask() {
    const mine = ++latest;
    const body = new URLSearchParams(new FormData(form));
    const response = await fetch(form.dataset.readings, { method: "POST", body }).catch(() => null);
    const readings = response?.ok ? await response.json() : {};
    if (mine !== latest) return;
    for (const line of form.querySelectorAll("[data-reading]")) {
      const { text = "", readable = true } = readings[line.dataset.reading] ?? {};
      if (line.textContent !== text) line.textContent = text; // A screen reader speaks each change.
      line.classList.toggle("unclear", !readable);
    }
  }
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(ask, 700);
  });
}

function forgetDrafts() {
  stored((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(DRAFT)) storage.removeItem(key);
  });
}

// The keys act only while the focus is in the review card, and never while typing.
function reviewKeys(card) {
  card.querySelector("[data-keys-help]").hidden = false;
  card.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.target.matches("input, textarea, select")) return;
    const control = [...card.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === event.key);
    if (!control) return;
    event.preventDefault();
    if (control.matches("input")) control.focus();
    else control.click();
  });
  card.focus({ preventScroll: true });
}

document.querySelectorAll("form[data-draft]").forEach(keepDraft);
document.querySelectorAll("form[data-readings]").forEach(showReadings);
document.querySelectorAll("[data-keys]").forEach(reviewKeys);
document.querySelector("form[data-forget]")?.addEventListener("submit", forgetDrafts);
