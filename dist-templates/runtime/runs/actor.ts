import { hostname, userInfo } from "node:os";
import { HOSTS, type HostId } from "#protocol/hosts.ts";

export interface Chat {
  host: HostId;
  chat: string;
}

interface Identity {
  actor: string;
  /** False for the user and machine, which several people and agents may share, and which a container changes. */
  steady: boolean;
}

/** The chat whose agent ran this command, where the host says so. */
export function currentChat(): Chat | undefined {
  for (const { id, chatVariable } of Object.values(HOSTS)) {
    const chat = chatVariable && process.env[chatVariable];
    if (chat) return { host: id, chat };
  }
  return undefined;
}

/** Who is acting: `OPC_ACTOR`, else the chat, else the CI job, else the user and machine. */
export function currentIdentity(inChat = currentChat()): Identity {
  const { OPC_ACTOR, GITHUB_RUN_ID, GITHUB_JOB, CI_JOB_ID } = process.env;
  const named =
    OPC_ACTOR ||
    (inChat && `${inChat.host}:${inChat.chat}`) ||
    (GITHUB_RUN_ID && ["github:", GITHUB_RUN_ID, GITHUB_JOB && `/${GITHUB_JOB}`].join("")) ||
    (CI_JOB_ID && `gitlab:${CI_JOB_ID}`);
  return named ? { actor: named, steady: true } : { actor: `${userName()}@${hostname()}`, steady: false };
}

export function currentActor(): string {
  return currentIdentity().actor;
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return `uid-${process.getuid?.()}`;
  }
}
