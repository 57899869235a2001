// A page that asks for a move in one position.

import { offerChoices } from "./choosing.js";

offerChoices();
