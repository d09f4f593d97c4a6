#include "config/paths.h"

static const char ANY_FOLDERS[] = "**";

rs_str rs_folder_of(rs_str path) {
  uint32_t end = path.length > 0 ? path.length - 1 : 0;
  while (end > 0 && path.text[end - 1] != '/') end--;
  return rs_str_slice(path, 0, end);
}

bool rs_is_called(rs_str path, const char *name) {
  return rs_str_ends_any_case(path, name) && rs_folder_of(path).length + strlen(name) == path.length;
}

static rs_str with_slashes(rs_arena *arena, rs_str written) {
  char *text = rs_arena_take(arena, (size_t)written.length + 1, 1);
  for (uint32_t i = 0; text && i < written.length; i++) {
    text[i] = (char)(written.text[i] == '\\' ? '/' : written.text[i]);
  }
  return text ? (rs_str){text, written.length} : rs_str_of("");
}

rs_str rs_resolve_path(rs_arena *arena, rs_str folder, rs_str written) {
  rs_str rest = with_slashes(arena, written);
  bool has_drive = rs_str_has_prefix(rs_str_from(rest, 1), ":/");
  if (!has_drive && !rs_str_has_prefix(rest, "/")) rest = rs_str_join(arena, folder, rest);
  char *text = rs_arena_take(arena, (size_t)rest.length + 1, 1);
  if (!text) return rs_str_of("");
  uint32_t length = 0;
  while (length < rest.length && rest.text[length] == '/') text[length++] = '/';
  for (uint32_t top = length; rest.length > 0;) {
    rs_str name = rs_str_split(&rest, '/');
    if (rs_str_is(name, "..") && length > top) {
      length = rs_folder_of((rs_str){text, length}).length;
    } else if (name.length > 0 && !rs_str_is(name, ".")) {
      memcpy(text + length, name.text, name.length);
      length += name.length;
      text[length++] = '/';
      if (rs_str_is(name, "..")) top = length;
    }
  }
  return (rs_str){text, length > 1 ? length - 1 : length};
}

bool rs_lies_in(rs_str path, rs_str root) {
  rs_str rest = rs_str_from(path, root.length);
  return rs_str_starts(path, root) &&
         (root.length == 0 || rest.length == 0 || rest.text[0] == '/' || rs_str_has_prefix(rest, "!/"));
}

/* A name without a slash is looked for at any depth, and a folder stands for all that is in it. */
rs_str rs_make_pattern(rs_arena *arena, rs_str written) {
  rs_str pattern = with_slashes(arena, rs_str_trim(written));
  if (rs_str_ends_any_case(pattern, "/")) pattern.length--;
  bool anchored = rs_str_find(pattern, '/') < pattern.length;
  pattern = rs_str_without_prefix(rs_str_without_prefix(pattern, "./"), "/");
  return rs_str_format(arena, "%s%.*s/**", anchored ? "" : "**/", RS_WHOLE(pattern));
}

/* Here and below, only the last wildcard is ever tried again, which keeps the work to the product of the lengths. */
static bool name_matches(rs_str pattern, rs_str name) {
  uint32_t at = 0;
  uint32_t after_star = 0;
  uint32_t swallowed = 0;
  for (uint32_t i = 0; i < name.length;) {
    char wanted = (char)(at < pattern.length ? pattern.text[at] : '/');
    if (wanted == '*') {
      after_star = ++at;
      swallowed = i;
    } else if (wanted == '?' || rs_to_lower(wanted) == rs_to_lower(name.text[i])) {
      uint32_t character = wanted == '?' ? rs_utf8_length(rs_str_from(name, i)) : 1;
      i += character ? character : 1;
      at++;
    } else if (after_star) {
      at = after_star;
      i = ++swallowed;
    } else {
      return false;
    }
  }
  while (at < pattern.length && pattern.text[at] == '*') at++;
  return at == pattern.length;
}

bool rs_pattern_matches(rs_str pattern, rs_str path) {
  rs_str after_stars = {0};
  rs_str unswallowed = {0};
  while (pattern.length > 0) {
    rs_str wanted = rs_str_split(&pattern, '/');
    if (rs_str_is(wanted, ANY_FOLDERS)) {
      after_stars = pattern;
      unswallowed = path;
    } else if (path.length == 0 || !name_matches(wanted, rs_str_split(&path, '/'))) {
      if (unswallowed.length == 0) return false;
      rs_str_split(&unswallowed, '/');
      pattern = after_stars;
      path = unswallowed;
    }
  }
  return true;
}
