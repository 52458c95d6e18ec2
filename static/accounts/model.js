// The form asks only for what the chosen provider needs, and shows its usual models.
const form = document.getElementById("engine");
const usual = JSON.parse(document.getElementById("usual-models").textContent);
const { provider, address, strong, fast } = form.elements;

function followProvider() {
  const models = usual[provider.value];
  address.closest(".field").hidden = address.disabled = provider.value !== "compatible";
  address.required = strong.required = !address.disabled;
  strong.placeholder = models.strong;
  fast.placeholder = models.fast || "The same";
}

provider.addEventListener("change", () => {
  strong.value = fast.value = "";
  followProvider();
});
// A result says nothing about settings that were changed after it.
form.addEventListener("input", () => document.getElementById("outcome").replaceChildren());
followProvider();
