// On a narrow page the answer scrolls out of view. This bar then repeats it, and leads back to it.
import { button } from "./dom";

export function repeatWhileOutOfView(answer: HTMLElement): void {
  const bar = button("", () => answer.scrollIntoView({ block: "center" }), { id: "glance" });
  let isInView = true;
  const update = () => {
    const isBroken = answer.closest("[inert]") !== null;
    const source = answer.querySelector(".fault, .content:not(.stale) .verdict:not(.veiled)");
    const words = source?.querySelector("strong")?.textContent ?? "";
    // Between two answers it keeps its place, so that it does not flicker.
    bar.hidden = isInView || isBroken || answer.querySelector(".veiled") !== null;
    bar.className = source?.className.replace(/\bverdict\b/, "") ?? "";
    bar.textContent = words || "…";
  };
  new IntersectionObserver((entries) => {
    isInView = entries.at(-1)?.isIntersecting ?? true;
    update();
  }).observe(answer);
  const changes = { subtree: true, childList: true, attributeFilter: ["class", "inert"] };
  new MutationObserver(update).observe(document.querySelector("main") ?? answer, changes);
  bar.hidden = true;
  document.body.append(bar);
}
