// Chooses the time zone, locale and currency that the browser suggests, where we offer them.
const currencies = JSON.parse(document.getElementById("currencies").textContent);
const { language, script, region } = new Intl.Locale(navigator.language).maximize();

function suggest(name, ...candidates) {
  const select = document.querySelector(`[name="organisation-${name}"]`);
  const offered = new Set([...select.options].map((option) => option.value));
  select.value = candidates.find((value) => offered.has(value)) ?? select.value;
}

suggest("time_zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
suggest("locale", `${language}_${region}`, `${language}_${script}_${region}`);
suggest("currency", currencies[region]);
