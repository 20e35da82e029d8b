// A phone's keyboard covers the page, or shrinks it. Either way the page takes just the height that is left.

const CRAMPED = { upright: 420, onItsSide: 260, wide: 540 }; // pixels

export function setUpViewport() {
  const view = window.visualViewport;
  if (!view) return;
  const follow = () => {
    if (view.scale > 1.01) return; // zoomed in by hand
    const isCramped = view.height < (view.width < CRAMPED.wide ? CRAMPED.upright : CRAMPED.onItsSide);
    document.body.classList.toggle("cramped", isCramped);
    document.body.style.height = `${view.height}px`;
    document.body.style.top = `${view.offsetTop}px`;
  };
  view.addEventListener("resize", follow);
  view.addEventListener("scroll", follow);
  follow();
}
