import "./buttons.js";
import "./meter.js";
import "./panel.js";
import "./pointer.js";
import "./status.js";
import "./takes.js";
import "./transport.js";
import {connect} from "./link.js";

connect();
