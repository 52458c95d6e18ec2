// At phone width the sidebar is a drawer. While it is open, the page behind it is inert.
const shell = document.querySelector(".shell");
const isOpen = () => shell?.classList.contains("drawer-open");

function setOpen(open) {
  const opener = shell.querySelector('[data-drawer="open"]');
  shell.classList.toggle("drawer-open", open);
  shell.querySelector(".shell-body").inert = open;
  opener.setAttribute("aria-expanded", open);
  (open ? shell.querySelector('button[data-drawer="close"]') : opener).focus();
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-drawer]");
  if (control) setOpen(control.dataset.drawer === "open");
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.defaultPrevented && isOpen()) setOpen(false);
});

matchMedia("(width < 800px)").addEventListener("change", () => {
  if (isOpen()) setOpen(false);
});

// In a long sidebar, show where the person is. scrollIntoView would also move where Tab starts.
const here = document.querySelector(".sidebar-links [aria-current]");
const links = here?.closest(".sidebar-links");
if (here && here.offsetTop + here.offsetHeight > links.clientHeight) {
  links.scrollTop = here.offsetTop - links.clientHeight / 2;
}
