// Entry point: runs the page's widgets in its Panel session or, on a slow link, in the browser's Python.
import { Link } from "svd-lab/transport/link.js";
import { Migration } from "svd-lab/transport/migration.js";
import { connect } from "svd-lab/transport/panel-session.js";
import { startWidgets } from "svd-lab/widget/start.js";

const link = new Link();

/** @param {import("svd-lab/transport/channel.js").PageListener} page */
const connectWithMigration = (page) =>
  connect({
    ...page,
    connected: (channel) => link.probeServer(() => channel.pingServer()),
    opened() {
      migration.setServerNotice(null);
      page.opened();
    },
    waiting(notice) {
      link.stopProbing();
      migration.setServerNotice(notice);
      page.waiting(notice);
    },
  }, { binaryRequests: true });

const mounts = startWidgets(document, connectWithMigration, { runtime: "server", link });
const migration = new Migration([...mounts.values()], link);
