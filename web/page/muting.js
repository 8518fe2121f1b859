// Whether the page is silent, which it remembers.
import { toggleMute } from "../../src/render/page/sound.js";
import { settings } from "./storage.js";

export let isMuted = false;

export function switchSound() {
  isMuted = toggleMute();
  return settings.set("muted", isMuted);
}

settings.has("muted").then((wasMuted) => (isMuted = wasMuted && toggleMute()));
