#include "output/output.h"

void rs_output_release(rs_output *output) {
  rs_writer_release(&output->report);
  rs_arena_release(&output->arena);
}

rs_output_pack *rs_output_add_pack(rs_output *output, rs_output_pack pack) {
  pack.description = rs_str_copy(&output->arena, pack.description);
  output->packs[output->pack_count] = pack;
  return &output->packs[output->pack_count++];
}

void rs_output_begin_source(rs_output *output, rs_str name) {
  RS_PUSH(&output->arena, &output->sources, rs_str_copy(&output->arena, name));
}

static void add_part(rs_output *output, rs_output_pack *pack, rs_str path, rs_str list, rs_str bytes) {
  rs_arena *arena = &output->arena;
  if (output->sources.count == 0) return;
  rs_str source = output->sources.items[output->sources.count - 1];
  RS_PUSH(arena, &pack->parts,
          (rs_part){source, rs_str_copy(arena, path), list.length ? rs_str_copy(arena, list) : list,
                    rs_str_copy(arena, bytes)});
}

void rs_output_add_file(rs_output *output, rs_output_pack *pack, rs_str path, rs_str bytes) {
  add_part(output, pack, path, rs_str_of(""), bytes);
}

void rs_output_add_entry(rs_output *output, rs_output_pack *pack, const char *path, const char *list, rs_str json) {
  add_part(output, pack, rs_str_of(path), rs_str_of(list), json);
}

bool rs_path_is_inner(rs_str path) {
  if (path.length == 0 || path.text[path.length - 1] == '/') return false;
  for (uint32_t i = 0; i < path.length; i++) {
    if ((unsigned char)path.text[i] < ' ' || path.text[i] == '\\' || path.text[i] == ':') return false;
  }
  while (path.length > 0) {
    /* Windows drops the dots and spaces that end a name, so ".. " is as bad as "..". */
    rs_str name = rs_str_split(&path, '/');
    if (name.length == 0 || name.text[name.length - 1] == '.' || name.text[name.length - 1] == ' ') return false;
  }
  return true;
}
