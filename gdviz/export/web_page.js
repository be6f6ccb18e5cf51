// Starts the player of an exported page.

const player = new Player(document.getElementById("player"));
player.show(document.getElementById("figure").textContent).then(() => player.autoplay());
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.refit();
