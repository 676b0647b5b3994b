/** What several people and computers share: the activity, the engines, and the API's tokens. */
@NullMarked
package dev.paddock.model.team;

import org.jspecify.annotations.NullMarked;
