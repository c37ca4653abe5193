// Runs at the end of simcord's app.js, in its scope.
// simcord does one thing at a time, and drops what is sent while it looks up suggestions. Here that waits.
{
  const SENDS = ["run_command", "send_message"];
  const LOOKUPS = ["autocomplete_command", "browse_candidates"];
  const { dispatch: dispatchNow } = actions;
  const { setAdmission, setContext } = composer;
  let isWaiting = false;

  const isSending = () => isWaiting || SENDS.includes(state.pendingAction?.kind);

  async function sendWhenFree(...action) {
    const generation = state.contextGeneration;
    isWaiting = true;
    while (actions.admissionBlocked() && !state.closed) await new Promise((wake) => setTimeout(wake, 20));
    isWaiting = false;
    if (generation === state.contextGeneration) dispatchNow(...action);
  }

  actions.dispatch = (kind, ...rest) => {
    if (isSending() && [...SENDS, ...LOOKUPS].includes(kind)) return;
    if (SENDS.includes(kind)) sendWhenFree(kind, ...rest);
    else dispatchNow(kind, ...rest);
  };
  composer.setAdmission = (admission) => setAdmission({ ...admission, blocked: isSending() });
  composer.setContext = (context) => setContext({ ...context, pending: isSending() });
  window.isWaitingToSend = () => isWaiting;
}
