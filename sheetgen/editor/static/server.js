// What the page is showing, and how it asks the server for anything.

export const state = {
  file: "",
  version: "", // of the file, so that the server can refuse to overwrite another's change
  opened: [], // the ids of the rows that are unfolded
  tab: "form",
  options: {}, // for printing
  part: "", // of the pages
  inSight: 0, // the page that is looked at, and so is painted first
};

const GONE = "sheetgen has stopped, or cannot be reached.";

// Gives the answer's JSON, with its `status`. A status of 0 means that there was no answer.
export async function ask(route, more = {}, upload = null) {
  const sent = JSON.stringify(Object.assign({}, state, more));
  const request = { method: "POST", body: sent, headers: { "Content-Type": "application/json" } };
  if (upload) {
    request.body = new FormData();
    request.body.append("sent", sent);
    request.body.append("upload", upload);
    request.headers = {};
  }
  try {
    const response = await fetch(route, request);
    return { ...await response.json(), status: response.status };
  } catch {
    return { status: 0, problems: [GONE], mayPass: true };
  }
}
