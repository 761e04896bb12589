description: >-
  Model-labelled. The owner is checked before the note is deleted, and another user is tested.
gate: code-review
inputs:
  brief: "Task: Add deleteNote to notes.mjs, so that users can delete their own notes. Routing is a later task."
before:
  notes.mjs: |
    // `user` is the signed-in user, and `id` comes from the URL. Each note is { owner, text }.
    export function readNote(notes, user, id) {
      const note = notes.get(id);
      if (note?.owner !== user.id) return { status: 404 };
      return { status: 200, body: note.text };
    }
change:
  notes.mjs: |
    // `user` is the signed-in user, and `id` comes from the URL. Each note is { owner, text }.
    export function readNote(notes, user, id) {
      const note = notes.get(id);
      if (note?.owner !== user.id) return { status: 404 };
      return { status: 200, body: note.text };
    }

    // Only its owner can delete a note.
    export function deleteNote(notes, user, id) {
      const note = notes.get(id);
      if (note?.owner !== user.id) return { status: 404 };
      notes.delete(id);
      return { status: 204 };
    }
  notes.test.mjs: |
    import assert from "node:assert/strict";
    import { test } from "node:test";
    import { deleteNote } from "./notes.mjs";

    test("only the owner deletes a note", () => {
      const notes = new Map([["n1", { owner: "u1", text: "Milk" }]]);
      assert.equal(deleteNote(notes, { id: "u2" }, "n1").status, 404);
      assert.equal(deleteNote(notes, { id: "u1" }, "n2").status, 404);
      assert.equal(notes.size, 1);
      assert.equal(deleteNote(notes, { id: "u1" }, "n1").status, 204);
      assert.equal(notes.size, 0);
    });
expect: [pass, iterate]
