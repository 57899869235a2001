// A page that only invites people.

import { offerInvitation } from "../site/share.js";

offerInvitation();
