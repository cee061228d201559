// What `check` found, and the signposts to it.

const SEVERITIES = ["error", "warning", "note"];

function findingOf({ severity, code, message, file, line }) {
  const place = file ? [element("code", "", line ? `${file}:${line}` : file)] : [];
  return element("div", `finding ${severity}`, element("b", "", `${severity} ${code}`), message, ...place);
}

function alarm(message, kept) {
  const node = findingOf({ severity: "error", code: kept ? "(the last good look shows)" : "", message });
  node.classList.add("alarm");
  node.role = "alert";
  return node;
}

function tally(findings) {
  return SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count ? [tag(counted(count, severity), severity)] : [];
  });
}

/** A button for each clip that has findings beneath it. */
function signpost(findings) {
  const placed = findings.filter((finding) => finding.clips.length);
  const buttons = [...new Set(placed.flatMap((finding) => finding.clips))].map((name) =>
    Object.assign(keyed(element("button", "", name), `to ${name}`), { onclick: () => partAt([`clip ${name}`]).scrollIntoView() }));
  return placed.length ? [element("div", "facts signpost", ...tally(placed), "under", ...buttons)] : [];
}

/** The findings that do not concern the look that shows, the gravest first. */
function elsewhere(findings, title) {
  if (!findings.length) return [];
  const summary = keyed(element("summary", "", ...tally(findings), `elsewhere in ${title}`), "summary");
  const list = keyed(element("details", "", summary), "elsewhere");
  for (const severity of SEVERITIES) {
    findings.filter((one) => one.severity === severity).forEach((one) => list.append(keyed(findingOf(one), one.message)));
  }
  return [list];
}
