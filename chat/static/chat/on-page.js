// A chat on a page that has no board.

import { startChat } from "./chat.js";

startChat();
