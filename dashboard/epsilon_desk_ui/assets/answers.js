// Keeps the impact assessment's answers in this tab's own storage, since the server forgets a
// tab that is away for two minutes. They go back to the next session that opens the same scenario.

const KEY = "epsilon-desk-answers";

const read = () => JSON.parse(sessionStorage.getItem(KEY));
const write = (kept) => sessionStorage.setItem(KEY, JSON.stringify(kept));

function keepWhatIsBeingTyped(event) {
  const name = event.target.closest('[class*="-answers-"]')?.className.match(/-answers-(\w+)-/)?.[1];
  const kept = read();
  if (name && kept) write({ ...kept, answers: { ...kept.answers, [name]: event.target.value } });
}

export default function ({ data, setTriggerValue }) {
  const tab = (window.edAnswers ??= {});
  if (!tab.session) addEventListener("input", keepWhatIsBeingTyped, true);
  const kept = read();
  const isNewSession = tab.session !== data.session;
  tab.session = data.session;
  if (isNewSession) {
    tab.isWaiting = kept?.scenario === data.scenario && Object.values(kept.answers).some(Boolean);
    if (tab.isWaiting) setTriggerValue("found", kept.answers);
  }
  if (tab.isWaiting && !data.has_taken_them) return;
  // Only what the server has changed: another answer may be half typed.
  const changed = Object.entries(data.answers).filter(([name, text]) => tab.sent?.[name] !== text);
  const earlier = isNewSession ? {} : kept?.answers;
  write({ scenario: data.scenario, answers: { ...earlier, ...Object.fromEntries(changed) } });
  tab.sent = data.answers;
}
