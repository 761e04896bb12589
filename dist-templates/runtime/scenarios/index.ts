export { readScenario, type Scenario } from "./scenario.ts";
export { type ScriptedAnswers, scriptedAnswers } from "./scripted.ts";
