// An edit in a list is saved in the background, so one that was not saved has to say so.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A redirect here is to the login page, which must not be drawn inside a row.
  if (new URL(detail.xhr.responseURL).pathname !== detail.pathInfo.requestPath) {
    detail.shouldSwap = false;
    detail.isError = true;
  }
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful || detail.requestConfig.verb !== "post") return;
  const warning = document.createElement("span");
  warning.className = "badge bad";
  warning.textContent = "Not saved";
  detail.target.replaceChildren(warning, " Press Confirm to try again, or reload the page.");
});
