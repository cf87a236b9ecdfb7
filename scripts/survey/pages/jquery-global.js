import jQuery from "jquery";

// jQuery UI looks for it here.
globalThis.jQuery = jQuery;
