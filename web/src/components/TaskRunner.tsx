import { X } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { isCancellation, messageOf, type Notice, type Tasks } from "../tasks";
import { IconButton } from "./buttons";
import { Dialog } from "./Dialog";

/** Work that ends within this time never shows as busy. */
const BUSY_DELAY = 250;
const NOTICE_TIME = 5000;

interface Busy {
  doing: string;
  controller: AbortController;
}

/** The app's tasks, and what shows them. A new task cancels the one before it. */
export function useTaskRunner() {
  const [busy, setBusy] = useState<Busy>();
  const [notice, setNotice] = useState<Notice>();

  const tasks = useMemo((): Tasks => {
    let latest: AbortController | undefined;
    function fail(error: unknown): void {
      if (!isCancellation(error)) {
        setNotice({ text: messageOf(error), isFault: true });
      }
    }
    function run(doing: string, work: (signal: AbortSignal) => Promise<void>): void {
      latest?.abort();
      const controller = new AbortController();
      latest = controller;
      setNotice(undefined);
      const timer = setTimeout(() => setBusy({ doing, controller }), BUSY_DELAY);
      work(controller.signal)
        .catch(fail)
        .finally(() => {
          clearTimeout(timer);
          setBusy((shown) => (shown?.controller === controller ? undefined : shown));
        });
    }
    return { run, fail, tell: (text) => setNotice({ text, isFault: false }) };
  }, []);

  useEffect(() => {
    const timer = notice?.isFault === false ? setTimeout(() => setNotice(undefined), NOTICE_TIME) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);

  const overlay = (
    <>
      {busy && (
        <Dialog title={`${busy.doing}…`} onClose={() => busy.controller.abort()} closeLabel="Cancel">
          <div class="spinner" />
        </Dialog>
      )}
      <div class="notices" role="alert">
        {notice && (
          <div class={notice.isFault ? "notice fault" : "notice"}>
            <p>{notice.text}</p>
            <IconButton icon={X} label="Dismiss" onClick={() => setNotice(undefined)} />
          </div>
        )}
      </div>
    </>
  );
  return { tasks, overlay };
}
