// Added to pages by `mizzle serve`: reload when the site is no longer the one that was loaded.
const { searchParams } = new URL(import.meta.url);
let changes;

// Browsers allow six connections to a host, so a hidden tab gives its own up.
function listen() {
  changes?.close();
  if (document.hidden) return;
  changes = new EventSource(new URL("changes", import.meta.url));
  changes.onmessage = ({ data }) => {
    if (data === searchParams.get("version")) return;
    changes.close(); // Or an editor's second write would reload it twice.
    location.reload();
  };
}

document.addEventListener("visibilitychange", listen);
listen();
