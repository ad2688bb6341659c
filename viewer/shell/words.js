// The page speaks English and Chinese.

const asked = new URLSearchParams(location.hash.slice(1)).get("lang") ?? navigator.language;
let chinese = asked.startsWith("zh");

export function languageTag() {
  return chinese ? "zh-CN" : "en";
}

export function switchLanguage() {
  chinese = !chinese;
}

/**
 * Makes a function that looks a key up and fills in {0}, {1} and so on. An unknown key stands for itself.
 * @param {Record<string, [english: string, chinese: string]>} table
 * @returns {(key: string, ...values: (string | number)[]) => string}
 */
export function translator(table) {
  return (key, ...values) =>
    table[key]?.[Number(chinese)]?.replace(/\{(\d)\}/g, (_, place) => String(values[place])) ?? String(key);
}

/** @param {number} seconds */
export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export const say = translator({
  otherLanguage: ["中文", "English"],
  open: ["Open…", "打开…"],
  link: ["Link", "链接"],
  copied: ["Link copied", "已复制链接"],
  linkInAddress: ["See the address bar", "链接在地址栏"],
  fullscreen: ["Full screen", "全屏"],
  help: ["Keys", "快捷键"],
  close: ["Close", "关闭"],
  field: ["The playing field", "赛场"],
  chart: ["Scores and events over time", "分数与事件"],
  seek: ["Frame", "帧"],
  play: ["Play or pause", "播放或暂停"],
  back: ["One frame back", "上一帧"],
  forward: ["One frame on", "下一帧"],
  leapBack: ["Five seconds back", "后退五秒"],
  leapOn: ["Five seconds on", "前进五秒"],
  previousEvent: ["Previous event", "上一个事件"],
  nextEvent: ["Next event", "下一个事件"],
  first: ["First frame", "第一帧"],
  last: ["Last frame, or live", "最后一帧或直播"],
  speed: ["Speed", "速度"],
  faster: ["Faster", "加速"],
  slower: ["Slower", "减速"],
  copyLink: ["Copy a link to this frame", "复制指向此帧的链接"],
  live: ["● Live", "● 直播"],
  events: ["Events", "事件"],
  seed: ["seed {0}", "种子 {0}"],
  frame: ["frame {0} / {1}", "第 {0} / {1} 帧"],
  seat: ["Seat {0}", "{0} 号位"],
  you: ["{0} (you)", "{0}（你）"],
  wins: ["{0} wins", "{0} 获胜"],
  tie: ["A tie: {0}", "并列第一：{0}"],
  strip: ["Time spent computing", "计算用时"],
  stripHelp: [
    "A seat's strip shows its last 120 frames. Each block is one reply, as wide as the frames that it cost; a tall one cost more than one.",
    "每个座位的色条显示最近 120 帧。每一块是一次回复，宽度即其耗费的帧数；高的色块耗费不止一帧。",
  ],
  costOne: ["{0} ms · 1 frame", "{0} ms · 1 帧"],
  costMany: ["{0} ms · {1} frames", "{0} ms · {1} 帧"],
  computing: ["computing {0}/{1}", "计算中 {0}/{1}"],
  earlier: ["frame {0}: {1}", "第 {0} 帧：{1}"],
  refused: ["not applied: {0}", "未执行：{0}"],
  faultAt: ["{1} (frame {0})", "{1}（第 {0} 帧）"],
  drop: ["Drop a replay file here, or choose Open.", "把回放文件拖到这里，或点击“打开”。"],
  loading: ["Loading…", "加载中…"],
  waiting: ["Waiting for the match…", "等待对局开始…"],
  ready: ["You play in {0} s, or as soon as you press a key.", "{0} 秒后开始，按任意键立即开始。"],
  foreign: ["This is not a Warren replay.", "这不是 Warren 的回放文件。"],
  newer: ["This replay has format {0}. Use a newer judger to watch it.", "此回放的格式版本为 {0}，请用更新的 judger 观看。"],
  badHeader: ["This replay is damaged: its header cannot be read.", "回放已损坏：无法读取文件头。"],
  damaged: ["This replay is damaged at frame {0}.", "回放在第 {0} 帧处损坏。"],
  cut: ["This replay was cut short after {0} frames.", "回放不完整，只有前 {0} 帧。"],
  tooLong: ["This replay is too large. Its first {0} frames were read.", "回放过大，只读取了前 {0} 帧。"],
  aborted: ["The match stopped early: {0}", "对局提前终止：{0}"],
  unreadable: ["The replay could not be loaded: {0}", "无法加载回放：{0}"],
  noDrawing: ["This player has no drawing for the game “{0}”.", "播放器无法绘制游戏“{0}”。"],
  noControls: ["This game cannot be played from the keyboard.", "此游戏不支持键盘操作。"],
  badToken: ["The match's token is not valid.", "对局令牌无效。"],
  disconnected: ["The connection to the match is closed.", "与对局的连接已断开。"],
});

/** A fault that the page can put into words, in whichever language is chosen later. */
export class Problem extends Error {
  /**
   * @param {string} key
   * @param {...(string | number)} values
   */
  constructor(key, ...values) {
    super(key);
    this.words = () => say(key, ...values);
  }
}
