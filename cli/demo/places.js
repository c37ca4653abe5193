// Runs at the end of simcord's app.js, in its scope.
// Lists the viewer's places in the side bar, and makes links and mentions lead to them.
{
  const list = Object.assign(document.createElement("nav"), { id: "places", ariaLabel: "Channels" });
  const SIGNS = { dm: "@", channel: "#", thread: "└" };
  const { update } = workbench;
  let drawn = "";

  function go(place) {
    if (!ui.drawerScrim.hidden) ui.drawerScrim.click();
    dispatch("viewer", { viewer_id: state.viewerId ?? ui.viewer.value, place: place.id });
  }

  function span(className, textContent) {
    return Object.assign(document.createElement("span"), { className, textContent });
  }

  function row(place, isCurrent) {
    const button = Object.assign(document.createElement("button"), { type: "button", title: place.name });
    button.className = place.kind;
    button.classList.toggle("unread", place.isUnread);
    button.disabled = !place.canOpen;
    button.ariaCurrent = isCurrent ? "page" : null;
    button.append(span("sign", SIGNS[place.kind]), span("name", place.name));
    if (place.isPrivate) button.append(span("note", "private"));
    if (place.isArchived) button.append(span("note", "archived"));
    if (place.pings) button.append(span("pings", place.pings));
    button.addEventListener("click", () => go(place));
    return button;
  }

  workbench.update = (snapshot, ...rest) => {
    update(snapshot, ...rest);
    const { places = [], channelId } = snapshot;
    const wanted = JSON.stringify([places, channelId]);
    if (wanted === drawn) return; // A row that is replaced under the pointer would lose its click.
    drawn = wanted;
    list.replaceChildren(...places.map((place) => row(place, place.id === channelId)));
    ui.messagesToggle.classList.toggle("pinged", places.some((place) => place.pings));
  };

  ui.timeline.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='https://discord.com/channels/']");
    const mention = event.target.closest(".mention")?.textContent;
    const isMeant = (place) => (link ? place.id === link.href.split("/")[5] : `#${place.name}` === mention);
    const place = state.snapshot?.places?.findLast(isMeant);
    if (link) event.preventDefault(); // The real Discord has no such channel.
    if (place?.canOpen) go(place);
  }, true);

  ui.sidebar.prepend(list);
  ui.messagesToggle.lastChild.textContent = "Channels";
  document.title = "Paddock demo";
}
