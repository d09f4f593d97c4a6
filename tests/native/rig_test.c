/* What the reader makes of a rig, and the public calls on rigs under shortages of memory and on damaged files. */
#include "rig/bake.h"
#include "rig/read.h"
#include "rig/rewrite.h"
#include "shortage.h"

/* JSON without the escapes. */
#define JSON(...) #__VA_ARGS__

/* clang-format off */
static const char OLD_BLUEPRINT[] = JSON({
  "meta": {"format": "animated_java_blueprint", "format_version": "1.6.0"},
  "blueprint_settings": {"export_namespace": "gate", "target_minecraft_versions": ["1.21.5", "1.21.4"],
                         "bounding_box": [8, 9], "ticking_commands": "say tick", "custom_rig_entity_tags": "a, b,"},
  "resolution": {"width": 32, "height": 64},
  "textures": [{"uuid": "oak", "name": "Oak Log.PNG", "uv_width": 8, "source": "data:image/png;base64,AAAA"},
               {"uuid": "iron", "name": "iron"}, {"uuid": "rust", "name": "rust"}],
  "variants": {"default": {"uuid": "plain"}, "list": [
    {"uuid": "old", "name": "old", "texture_map": {"iron": "rust"}, "excluded_nodes": ["sign"]},
    {"uuid": "ghost", "name": "ghost", "texture_map": {"oak": "797174ae-5c58-4a83-a630-eefd51007c80"}}]},
  "elements": [
    {"uuid": "plank", "from": [0, 0, 0], "to": [47, 2, 2], "inflate": 1,
     "faces": {"up": {"texture": 0, "uv": [0, 8, 16, 32], "rotation": -90}, "down": {"texture": "iron"}, "east": {"texture": null}}},
    {"uuid": "sign", "name": "sign", "type": "animated_java:text_display", "backgroundColor": "#102030",
     "backgroundAlpha": 0.2, "config": {"brightness_override": 7, "glow_color": "#Ff8000"}},
    {"uuid": "lamp", "name": "lamp", "type": "animated_java:vanilla_block_display", "block": "furnace[lit=true]",
     "configs": {"variants": {"ghost": {"glowing": true}}}},
    {"uuid": "tip", "name": "tip", "type": "locator", "config": {"ticking_commands": "say tip"}}],
  "outliner": [{"uuid": "door", "name": "door", "children": ["plank", "sign", "lamp", "tip"]}],
  "animations": [{"name": "swing", "length": 1, "animators": {
    "effects": {"keyframes": [{"channel": "commands", "time": 0.1, "data_points": [{"commands": "say hi"}]},
                              {"channel": "variant", "time": 0.1, "data_points": [{"variant": "old", "execute_condition": "if a"}]}]},
    "tip": {"keyframes": [{"channel": "commands", "time": 0.15, "data_points": [{"commands": "x", "repeat": true, "repeat_frequency": 5}]},
                          {"channel": "commands", "time": 0.75, "data_points": [{"commands": ""}]}]}}}]
});

static const char NEW_BLUEPRINT[] = JSON({
  "meta": {"format": "animated-java:format/blueprint", "format_version": "1.11.0"},
  "textures": [{"uuid": "skin", "name": "skin", "is_texture_slot": true, "slot_textures": ["b", "a"]},
               {"uuid": "a", "name": "a"}, {"uuid": "b", "name": "b"}],
  "variants": {"list": [{"uuid": "on", "name": "on", "slot_textures": {"skin": "a"}}, {"name": "On", "slot_textures": {}}]},
  "elements": [{"uuid": "c", "faces": {"up": {"texture": 0}}}, {"uuid": "p", "name": "p", "type": "locator", "position": [0, -8, 0]},
               {"uuid": "q", "name": "p", "type": "locator"}, {"uuid": "i", "name": "i", "type": "animated_java:interaction"},
               {"uuid": "n", "type": "null_object", "export": false, "position": [0, -8, 0], "ik_target": "p"}],
  "groups": [{"uuid": "g", "name": "g"}, {"uuid": "h", "name": "h", "origin": [0, -4, 1]}],
  "outliner": [{"uuid": "g", "children": ["c", {"uuid": "h", "children": ["p"]}]}, "n", "q", "i"],
  "animation_variable_placeholders": "a = v.b * 2\nv.b = q.health\nq.health = 3",
  "animations": [{"name": "go", "length": 0.5, "loop": "loop", "excluded_nodes": ["q"], "animators": {
    "p": {"keyframes": [{"channel": "function", "time": 0.15, "data_points": [{"function": "x", "repeat": true, "repeat_frequency": 2, "repeat_duration": 4}]}]},
    "q": {"keyframes": [{"channel": "function", "time": 0, "data_points": [{"function": "x"}]}]},
    "i": {"keyframes": [{"channel": "function", "time": 0, "data_points": [{"function": "x", "repeat": true, "repeat_frequency": 5}]}]},
    "n": {"keyframes": [{"channel": "position", "time": 0, "interpolation": "step", "data_points": [{"y": 2}]}]},
    "x": {"name": "G", "rotation_global": true, "keyframes": [
      {"channel": "position", "time": 0, "interpolation": "catmullrom", "data_points": [{"x": "+a + v.c"}]},
      {"channel": "position", "time": 0.21, "interpolation": "bezier", "data_points": [{"x": 1}, {"x": "t.a = 1; t.a"}]},
      {"channel": "position", "time": 0.22, "data_points": [{"y": "b"}]},
      {"channel": "position", "time": 0.4, "easing": "easeInBack", "data_points": [{}]}]},
    "effects": {"keyframes": [{"channel": "texture_slot", "time": 0, "data_points": [{"texture_slots": {"skin": "a"}}]},
                              {"channel": "timeline", "time": 0, "data_points": [{"script": "v.a = 1;"}]}]}}}]
});
/* clang-format on */

typedef struct {
  rs_heap heap;
  rs_arena arena;
  rs_source source;
  rs_sink sink;
} reading;

static const rs_rig *read_rig(reading *r, const char *text) {
  *r = (reading){.arena.heap = &r->heap, .source.text = rs_str_of(text), .sink = {&r->arena, &r->source}};
  const rs_rig *rig = rs_read_rig(&r->sink, &r->arena, rs_json_parse(&r->sink, &r->arena).root);
  assert_non_null(rig);
  return rig;
}

static rs_str frames_of(rs_arena *arena, const rs_effect *effect, uint32_t last_frame) {
  rs_str frames = {0};
  for (uint32_t frame = 0; frame <= last_frame; frame++) {
    if (rs_effect_fires(effect, frame)) frames = rs_str_format(arena, "%.*s %u", RS_WHOLE(frames), (unsigned)frame);
  }
  return rs_str_trim(frames);
}

TEST(the_settings_and_nodes_of_an_old_file_get_their_present_form) {
  reading r;
  const rs_rig *rig = read_rig(&r, OLD_BLUEPRINT);
  assert_int_equal(r.sink.found.count, 0);
  assert_text(rig->settings.id, "aj:gate");
  assert_text(rig->settings.export_namespace, "gate");
  assert_int_equal(rig->settings.target, RS_VERSION(1, 21, 5));
  assert_true(rig->settings.render_width == 8 && rig->settings.render_height == 9);
  assert_text(rig->settings.on_post_tick.text, "say tick");
  assert_int_equal(rig->settings.tags.count, 2);
  assert_text(rig->settings.tags.items[1], "b");
  const rs_rig_node *sign = &rig->nodes[1];
  assert_int_equal(sign->as.text.background, 0x33102030);
  assert_true(sign->configs.items[0].sky_brightness == 7 && sign->configs.items[0].block_brightness == 7);
  assert_int_equal(sign->configs.items[0].glow_color, 0xFF8000);
  assert_text(rig->nodes[2].as.block.id, "furnace");
  assert_text(rig->nodes[2].as.block.properties, "lit=true");
  assert_text(rig->nodes[3].on_tick.text, "say tip");
  assert_int_equal(rig->functions.count, 4);
  rs_arena_release(&r.arena);
}

TEST(a_cube_is_inflated_and_fitted_into_its_model) {
  reading r;
  const rs_rig_node *door = read_rig(&r, OLD_BLUEPRINT)->nodes;
  const rs_cube *plank = door->as.bone.cubes.items;
  assert_true(door->as.bone.model_scale == 49.0F / 24);
  assert_float_equal(rs_bone_model_point(door, plank->to).x, 8 + 48 * 24 / 49.0F, 1e-4F);
  assert_memory_equal(plank->faces[RS_UP].uv, ((float[]){0, 2, 8, 8}), sizeof(float[4]));
  assert_int_equal(plank->faces[RS_UP].rotation, 270);
  assert_int_equal(plank->faces[RS_EAST].texture, RS_NO_INDEX);
  rs_arena_release(&r.arena);
}

TEST(swapped_textures_become_slots_that_every_variant_sets) {
  enum { IRON_SLOT, OAK_SLOT, OLD = 1, GHOST };
  reading r;
  const rs_rig *rig = read_rig(&r, OLD_BLUEPRINT);
  assert_text(rig->slots.items[OAK_SLOT].name.path, "oak_log_slot");
  assert_text(rig->textures.items[0].png_base64, "AAAA");
  const rs_texture *clear = &rig->textures.items[rig->slots.items[OAK_SLOT].textures.items[1]];
  assert_text(clear->name.path, "transparent");
  assert_true(rs_str_has_prefix(clear->png_base64, "iVBOR"));
  assert_int_equal(rig->nodes[0].as.bone.cubes.items[0].faces[RS_DOWN].slot, IRON_SLOT);
  assert_int_equal(rs_variant_choice(&rig->variants.items[OLD], IRON_SLOT), 1);
  assert_int_equal(rs_variant_choice(&rig->variants.items[OLD], OAK_SLOT), 0);
  assert_true(rs_variant_config(rig, GHOST, 2)->glowing);
  assert_false(rs_variant_config(rig, 0, 2)->glowing);
  assert_null(rs_variant_config(rig, OLD, 2));
  rs_arena_release(&r.arena);
}

TEST(a_variant_leaves_alone_the_slots_that_it_does_not_list) {
  reading r;
  const rs_rig *rig = read_rig(&r, NEW_BLUEPRINT);
  const rs_face *face = &rig->nodes[0].as.bone.cubes.items[0].faces[RS_UP];
  assert_true(face->slot == 0 && face->texture == 1);
  assert_int_equal(rs_variant_choice(&rig->variants.items[0], 0), 0);
  assert_int_equal(rs_variant_choice(&rig->variants.items[1], 0), 1);
  assert_int_equal(rs_variant_choice(&rig->variants.items[2], 0), RS_NO_INDEX);
  rs_arena_release(&r.arena);
}

TEST(an_old_repeat_fires_on_multiples_of_its_frequency_until_the_next_key) {
  reading r;
  const rs_rig_animation *swing = read_rig(&r, OLD_BLUEPRINT)->animations.items;
  const rs_effect *effects = swing->effects.items;
  assert_int_equal(swing->effects.count, 3);
  assert_text(frames_of(&r.arena, &effects[0], swing->last_frame), "3 5 10");
  assert_true(effects[1].kind == RS_EFFECT_VARIANTS && effects[1].variants.items[0] == 1);
  assert_text(effects[1].condition.text, "if a");
  assert_text(effects[2].commands.text, "say hi");
  rs_arena_release(&r.arena);
}

TEST(a_new_repeat_counts_from_its_key_and_an_excluded_locator_is_silent) {
  reading r;
  const rs_rig_animation *go = read_rig(&r, NEW_BLUEPRINT)->animations.items;
  assert_int_equal(go->effects.count, 3);
  assert_int_equal(go->effects.items[0].kind, RS_EFFECT_INTERACTION);
  assert_text(frames_of(&r.arena, &go->effects.items[0], go->last_frame), "0 5");
  assert_text(frames_of(&r.arena, &go->effects.items[1], go->last_frame), "3 5 7");
  assert_int_equal(go->effects.items[2].choices.items[0].choice, 1);
  rs_arena_release(&r.arena);
}

TEST(only_nodes_that_change_have_moved) {
  enum { MOVING = 0, STILL = 3 };
  reading r;
  const rs_rig *rig = read_rig(&r, NEW_BLUEPRINT);
  rs_baked_animation baked;
  assert_true(rs_bake(&r.sink, &r.arena, rig, rig->animations.items, (rs_bake_options){0}, &baked));
  assert_true(rs_baked_frame(&baked, 0)[STILL].moved && rs_baked_frame(&baked, 1)[MOVING].moved);
  assert_false(rs_baked_frame(&baked, 1)[STILL].moved || rs_baked_frame(&baked, 10)[MOVING].moved);
  rs_arena_release(&r.arena);
}

TEST(a_placement_is_relative_to_where_the_root_looks) {
  static const float CASES[][4] = {
      {0, 0, 0, 0}, {30, 0, 0, -30}, {0, 40, -40, 0}, {-20, -100, 100, 20}, {90, 10, -10, -90}};
  const rs_matrix half_turn = rs_matrix_from_euler((rs_vec3){0, 0, 0}, (rs_vec3){0, 180, 0}, (rs_vec3){1, 1, 1});
  for (size_t i = 0; i < RS_COUNT(CASES); i++) {
    rs_matrix local =
        rs_matrix_from_euler((rs_vec3){1, 2, 3}, (rs_vec3){CASES[i][0], CASES[i][1], 0}, (rs_vec3){2, 2, 2});
    rs_matrix world = rs_matrix_multiply(&half_turn, &local);
    rs_placement placement = rs_placement_of(&world);
    assert_true(placement.offset.x == -1 && placement.offset.y == 2 && placement.offset.z == -3);
    assert_float_equal(placement.yaw, CASES[i][2], 0.001F);
    assert_float_equal(placement.pitch, CASES[i][3], 0.001F);
  }
}

TEST(negated_molang_keeps_its_meaning_and_stays_short) {
  static const char *const CASES[][2] = {
      {"q.life_time", "-q.life_time"},
      {"-math.sin(t.a)", "math.sin(t.a)"},
      {"2 * v.a / 3", "-2 * v.a / 3"},
      {"-v.a * 3", "v.a * 3"},
      {"-v.a + 3", "-(-v.a + 3)"},
      {"(-v.a) * 3", "-(-v.a) * 3"},
      {"(1 + v.a)", "-(1 + v.a)"},
      {"q.health > 5 ? 10 : 20", "-(q.health > 5 ? 10 : 20)"},
      {"v.a ?? 1", "-(v.a ?? 1)"},
      {"v.a ? { return 1 + v.b; }; t.a = -1; return -t.a;", "v.a ? { return -(1 + v.b); }; t.a = -1; return t.a;"},
  };
  rs_heap heap = {0};
  rs_arena arena = {.heap = &heap};
  for (size_t i = 0; i < RS_COUNT(CASES); i++) {
    assert_text(rs_negated(&arena, rs_parse_quietly(&arena, rs_str_of(CASES[i][0])))->text, CASES[i][1]);
  }
  rs_arena_release(&arena);
}

static void use_new_rig(transcript *t) {
  rs_handle project;
  rs_handle clip;
  rs_status status;
  float poses[9];
  RETRY(t, project, rs_project_open(t->engine));
  RETRY(t, status, put(t->engine, project, "a.ajblueprint", rs_str_of(NEW_BLUEPRINT)));
  RETRY(t, status, rs_project_bake(t->engine, project, "", "go", "{\"v.c\": 1, \"v.d\": \"on\"}", 0));
  RETRY(t, clip, rs_clip_open(t->engine, project, "go", "", 0, 0));
  RETRY(t, status, rs_sample(t->engine, clip, &(rs_inputs){0}, &(float){0.1F}, 1, poses, 9));
  note(t, poses, sizeof poses);
}

static void export_rig(transcript *t) {
  rs_handle project;
  rs_status status;
  RETRY(t, project, rs_project_open(t->engine));
  RETRY(t, status, put(t->engine, project, "a.ajblueprint", rs_str_of(NEW_BLUEPRINT)));
  RETRY(t, status, rs_export_bedrock(t->engine, project, "a.json", 1, "", 0));
}

/* clang-format off */
static const char AUTHORED_MODEL[] = JSON({
  "meta": {"model_format": "free", "format_version": "5.0"},
  "textures": [{"uuid": "a"}, {"uuid": "b", "name": "rust"}],
  "elements": [{"uuid": "c", "faces": {"up": {"texture": 0}}}, {"uuid": "l", "type": "locator"}],
  "outliner": [{"uuid": "g", "children": ["c", "l"]}],
  "animations": [{"uuid": "n", "name": "go", "length": 0.1}],
  "export_options": {"rigsmith_rig": {
    "version": 1, "settings": {"blueprint_id": "a:b"}, "locators": {"l": {"interaction": true}},
    "texture_slots": [{"uuid": "s", "slot_textures": ["a", "b"]}],
    "variants": {"list": [{"uuid": "v", "slot_textures": {"s": "b"}}]},
    "animations": {"n": {"easings": {"k": {}}, "animators": {"l": {}, "effects": {"keyframes": [
      {"channel": "variant", "data_points": [{"variants": ["v"]}]}]}}}}}}});
/* clang-format on */

static void use_authored_rig(transcript *t) {
  rs_handle project;
  rs_status status;
  RETRY(t, project, rs_project_open(t->engine));
  RETRY(t, status, put(t->engine, project, "a.bbmodel", rs_str_of(AUTHORED_MODEL)));
  RETRY(t, status, rs_project_look(t->engine, project, "", "go", 1));
  RETRY(t, status, rs_rig_reference(t->engine));
}

static void use_old_rig(transcript *t) {
  rs_handle project;
  rs_status status;
  RETRY(t, project, rs_project_open(t->engine));
  RETRY(t, status, put(t->engine, project, "a.ajblueprint", rs_str_of(OLD_BLUEPRINT)));
  RETRY(t, status, rs_project_check(t->engine, project));
  RETRY(t, status, rs_project_rigs(t->engine, project));
}

TEST(any_allocation_may_fail_and_the_call_then_works_again) {
  assert_contains(refuse_each_allocation(use_new_rig), "rig/key-collision");
  assert_contains(refuse_each_allocation(use_old_rig), "oak_log_slot");
  assert_contains(refuse_each_allocation(use_authored_rig), "rust");
  assert_contains(refuse_each_allocation(export_rig), "animation.a.go");
}

/* Puts each of a few values in the place of every value of the file in turn. */
static void replace_values(rs_engine *engine, rs_handle project, rs_str whole, const rs_json *node) {
  static const char *const VALUES[] = {"null", "true", "-1", "0", "1e30", "\"\"", "\"g\"", "[]", "[[], 2]", "{}"};
  for (size_t i = 0; i < RS_COUNT(VALUES); i++) {
    rs_heap heap = {0};
    rs_arena arena = {.heap = &heap};
    put(engine, project, "a.ajblueprint",
        rs_str_format(&arena, "%.*s%s%.*s", RS_WHOLE(rs_str_slice(whole, 0, node->span.start)), VALUES[i],
                      RS_WHOLE(rs_str_from(whole, node->span.end))));
    rs_arena_release(&arena);
    assert_int_equal(rs_project_check(engine, project), RS_OK);
    assert_int_equal(rs_project_rigs(engine, project), RS_OK);
    assert_int_not_equal(rs_project_look(engine, project, "", "go", 1), RS_NO_MEMORY);
    rs_status status = rs_project_bake(engine, project, "", "", "", 0);
    assert_true(status == RS_OK || status == RS_BAD_CONTENT);
    rs_handle exported = rs_export_bedrock(engine, project, "a.json", 10, "", 0);
    assert_int_not_equal(exported, RS_NO_MEMORY);
    if (exported > 0) rs_release(engine, exported);
  }
  RS_EACH_CHILD (child, node) replace_values(engine, project, whole, child);
}

TEST(any_value_in_any_place_is_survived) {
  rs_engine *engine = rs_engine_create(NULL);
  rs_handle project = rs_project_open(engine);
  const char *const texts[] = {OLD_BLUEPRINT, NEW_BLUEPRINT, AUTHORED_MODEL};
  for (size_t i = 0; i < RS_COUNT(texts); i++) {
    reading r;
    const rs_rig *rig = read_rig(&r, texts[i]);
    replace_values(engine, project, r.source.text, rig->json);
    rs_arena_release(&r.arena);
  }
  rs_engine_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_settings_and_nodes_of_an_old_file_get_their_present_form),
      cmocka_unit_test(a_cube_is_inflated_and_fitted_into_its_model),
      cmocka_unit_test(swapped_textures_become_slots_that_every_variant_sets),
      cmocka_unit_test(a_variant_leaves_alone_the_slots_that_it_does_not_list),
      cmocka_unit_test(an_old_repeat_fires_on_multiples_of_its_frequency_until_the_next_key),
      cmocka_unit_test(a_new_repeat_counts_from_its_key_and_an_excluded_locator_is_silent),
      cmocka_unit_test(only_nodes_that_change_have_moved),
      cmocka_unit_test(a_placement_is_relative_to_where_the_root_looks),
      cmocka_unit_test(negated_molang_keeps_its_meaning_and_stays_short),
      cmocka_unit_test(any_allocation_may_fail_and_the_call_then_works_again),
      cmocka_unit_test(any_value_in_any_place_is_survived),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
