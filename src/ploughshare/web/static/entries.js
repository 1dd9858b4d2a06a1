// Keeps what has been entered but not yet sent, through updates and visits to other pages.
//
// A template marks the fields of one question with `data-keeps="NAME"` on an element around them.
// Entries come back wherever the same address shows the same NAME, so NAME must change when the
// question does. They are dropped once a button inside that element has sent them. One that
// makes no use of them, such as Undo, is marked `formnovalidate`.

const FIELDS = "input[name]:not([type=hidden], [type=file]), select[name], textarea[name]";

const questions = () => document.querySelectorAll("[data-keeps]");
const shelf = (question) => `${location.pathname} ${question.dataset.keeps}`;
const isTick = (field) => field.matches("[type=radio], [type=checkbox]");

// A browser may refuse to store anything. Entries then last as long as the page does.
const unstored = new Map();

function read(question) {
  try {
    return unstored.get(shelf(question)) ?? JSON.parse(sessionStorage[shelf(question)] ?? "{}");
  } catch {
    return {};
  }
}

function write(question, entries) {
  try {
    if (Object.keys(entries).length) sessionStorage[shelf(question)] = JSON.stringify(entries);
    else sessionStorage.removeItem(shelf(question));
    unstored.delete(shelf(question));
  } catch {
    unstored.set(shelf(question), entries);
  }
}

function isChanged(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  return field.value !== (field.querySelector("[selected]") ?? field.options[0] ?? field).value;
}

// `sender` is the button whose form has just been accepted, if one has.
export function keepEntries(sender) {
  for (const question of questions()) {
    const fields = [...question.querySelectorAll(FIELDS)];
    const entries = read(question);
    for (const field of fields) {
      if (!(isChanged(field) || field.name in entries || "looks" in field.dataset)) continue;
      const given = fields.filter((each) => each.name === field.name && (!isTick(each) || each.checked));
      entries[field.name] = given.map((each) => each.value);
    }
    write(question, question.contains(sender) && !sender.formNoValidate ? {} : entries);
  }
}

export function restoreEntries() {
  for (const question of questions()) {
    const entries = read(question);
    for (const field of question.querySelectorAll(FIELDS)) {
      // A choice that `looks` is in the address, so the server has shown it.
      if (field.name in entries && !("looks" in field.dataset)) enter(field, entries[field.name]);
    }
  }
}

// An entry inside a shut fold would be sent unseen.
export function unfoldEntries() {
  for (const fold of document.querySelectorAll("[data-keeps] details, details:has(form[data-keeps])")) {
    if ([...fold.querySelectorAll(FIELDS)].some(isChanged)) fold.open = true;
  }
}

export function keptValue(field) {
  const question = field.closest("[data-keeps]");
  return question && read(question)[field.name]?.[0];
}

// An option that is no longer offered leaves the field as the server gave it.
export function enter(field, values) {
  const given = (option) => values.includes(option.value) && !option.disabled;
  if (field.type === "checkbox") field.checked = given(field);
  else if (field.type === "radio") field.checked ||= given(field);
  else if (!field.options || [...field.options].some(given)) field.value = values[0];
}
