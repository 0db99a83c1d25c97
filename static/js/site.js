// Every page works without this file. It only saves a reload when going up or down the tree.
document.addEventListener("click", (event) => {
  const link = event.target.closest(".tree a, .browser .crumbs a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  // hx-boost passes over links inside SVG.
  const browser = document.querySelector(".browser");
  htmx.ajax("get", link.getAttribute("href"), { source: browser });
});

// Keyboards and screen readers carry on from the new heading.
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.matches(".browser")) event.target.querySelector("h1").focus();
});

// If the exchange fails, let the browser show why.
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, (event) => location.assign(event.detail.pathInfo.requestPath));
}
