// Turns a reply's components into what the customer says. It knows nothing of the studio.

/** Calls `say(text, element)` when a quick reply, a list's item or a form under `root` is used. */
export function listenForAnswers(root, say) {
  root.addEventListener("click", ({ target }) => {
    const choice = target.closest("[data-say]");
    if (choice) say(choice.dataset.say, choice);
  });

  root.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-say-form]")) return;
    event.preventDefault();
    const filled = [...new FormData(event.target)].filter(([, value]) => value.trim());
    if (filled.length) say(filled.map((pair) => pair.join(": ")).join("\n"), event.target);
    else event.target.elements[0].focus();
  });
}
