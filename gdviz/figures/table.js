// Keeps the table of coefficients at the player's step.
//
// `glimpse` and `keep` are as for `Live`. The host is told the step at which the player comes to rest.

const BETWEEN_TABLES = 100; // milliseconds. Nobody reads faster, and a table takes a while to lay out
const AT_REST = 400;

function followWithTable(player, within, { glimpse, keep }) {
  let [asking, resting] = [null, null];
  const table = () => within.querySelector(".gdviz-table[data-step]");
  const stepNow = () => player.figure.values[player.frame];
  const isBehind = () => !player.figure.is_glimpse && table() && Number(table().dataset.step) !== stepNow();

  async function catchUp() {
    asking = null;
    if (!isBehind()) return;
    const reply = await glimpse({ step: stepNow() });
    if (!reply.table || reply.edition !== player.figure.edition) return;
    table()?.replaceWith(element("template", { innerHTML: reply.table }).content.firstChild);
  }

  function rest() {
    const { figure } = player;
    if (player.playing) return player.onStep();
    if (figure.is_glimpse || player.frame === player.firstFrame) return;
    figure.step = player.frame < figure.values.length - 1 ? stepNow() : null;
    keep({ step: stepNow(), edition: figure.edition });
  }

  player.onStep = () => {
    asking ??= setTimeout(catchUp, BETWEEN_TABLES);
    clearTimeout(resting);
    if (keep) resting = setTimeout(rest, AT_REST);
  };
}

