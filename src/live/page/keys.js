const actions = new Map();

// By the key's name, in lower case.
export const bind = (key, action) => actions.set(key, action);

const isTyping = (element) => element.matches("select, input[type=number], input[type=search]");

addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.activeElement.blur();
  const action = actions.get(event.key.toLowerCase());
  const moves = event.key.startsWith("Arrow") || event.key === "Home" || event.key === "End";
  if (!action || event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target)) return;
  if (moves && event.target.matches(".slider input")) return;
  event.preventDefault();
  if (moves || !event.repeat) action(event);
});

// Or a button that was clicked would be pressed again by the space that is meant to play.
addEventListener("keyup", (event) => event.key === " " && event.target.matches("button") && event.preventDefault());
addEventListener("change", (event) => event.target.matches("select") && event.target.blur());
