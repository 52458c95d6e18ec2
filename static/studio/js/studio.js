// The behaviour that every page has. Each module listens on the document,
// so whatever htmx swaps in works at once.
import "./dialogs.js";
import "./drawer.js";
import "./forms.js";
import "./menus.js";
import "./requests.js";
