// After `shutdown`, the protocol allows only `exit`, and wants each request refused.
import { ErrorCodes, Message, ResponseError } from "vscode-languageserver/node";
import type { Connection, MessageStrategy } from "vscode-languageserver/node";

/** A strategy cannot answer a request itself, so it hands the request to this method's handler. */
const REFUSED = "kryolens/afterShutdown";

export function shutdownStrategy(): MessageStrategy {
  let isShutDown = false;
  return {
    handleMessage(message, next) {
      if (Message.isRequest(message)) {
        const request = isShutDown ? { ...message, method: REFUSED } : message;
        isShutDown ||= message.method === "shutdown";
        next(request);
      } else if (!isShutDown || !Message.isNotification(message) || message.method === "exit") {
        next(message);
      }
    },
  };
}

export function refuseAfterShutdown(connection: Connection): void {
  connection.onRequest(REFUSED, () => {
    throw new ResponseError(ErrorCodes.InvalidRequest, "The server has been shut down.");
  });
}
