// Loads the page again if one of its files is lost, and tells an old browser that it is too old.
// It stands in index.html itself, in the JavaScript that every browser knows.

(function () {
  var PATIENCE_MS = 6000;
  var RETRY_MS = 1000;
  var canPlay = Boolean(Element.prototype.replaceChildren) && CSS.supports("inset", "0");

  /** The files that did arrive are kept, so each try has fewer to fetch. */
  function retry() {
    if (!document.documentElement.getAttribute("data-loaded")) location.reload();
  }

  function retrySoon() {
    setTimeout(retry, RETRY_MS * (1 + Math.random()));
  }

  /** A page that lacks a style sheet would run, but could not be used. */
  function onError(/** @type {Event} */ event) {
    if (event.target instanceof HTMLLinkElement && event.target.rel === "stylesheet") {
      document.documentElement.setAttribute("data-incomplete", "yes");
    }
    retrySoon();
  }

  if (canPlay) {
    addEventListener("error", onError, true);
    addEventListener("unhandledrejection", retrySoon);
    setTimeout(retry, PATIENCE_MS * (1 + Math.random()));
    return;
  }
  document.documentElement.setAttribute("data-incomplete", "yes");
  addEventListener("DOMContentLoaded", function () {
    var notice = document.getElementById("too-old");
    var loading = document.getElementById("loading");
    if (notice) notice.removeAttribute("hidden");
    if (loading) loading.setAttribute("hidden", "");
  });
})();
