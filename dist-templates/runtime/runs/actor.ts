import { hostname, userInfo } from "node:os";
import { HOSTS, type HostId } from "../../protocol/hosts.ts";

/** The chat whose agent ran this command, where the host says so. */
export function currentChat(): { host: HostId; chat: string } | undefined {
  for (const { id, chatVariable } of Object.values(HOSTS)) {
    const chat = chatVariable && process.env[chatVariable];
    if (chat) return { host: id, chat };
  }
  return undefined;
}

/** Who is acting: `OPC_ACTOR`, else the chat, else the CI job, else the user and machine. */
export function currentActor(): string {
  const { OPC_ACTOR, GITHUB_RUN_ID, GITHUB_JOB, CI_JOB_ID } = process.env;
  if (OPC_ACTOR) return OPC_ACTOR;
  const inChat = currentChat();
  if (inChat) return `${inChat.host}:${inChat.chat}`;
  if (GITHUB_RUN_ID) return `github:${GITHUB_RUN_ID}/${GITHUB_JOB}`;
  if (CI_JOB_ID) return `gitlab:${CI_JOB_ID}`;
  return `${userName()}@${hostname()}`;
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return `uid-${process.getuid?.()}`;
  }
}
