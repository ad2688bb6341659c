package check

type hint struct{ english, chinese string }

func (h hint) in(chinese bool) string {
	if chinese {
		return h.chinese
	}
	return h.english
}

// rareFrameHint goes with a crash that a scenario brought out.
var rareFrameHint = hint{
	"The bot cannot take this input, which the rules allow. A field may be absent or empty, a rival may be out, a number " +
		"may be whole or have an exponent, and one input may hold up to 60 frames. A script plays your seat here, so go " +
		"by the frames and not by your own last command.",
	"程序处理不了这条输入，但规则允许它出现。字段可能缺失或为空，对手可能已出局，数字可能是整数或带指数，一条输入最多可含 60 帧。" +
		"这里你的座位由脚本操作，所以请以收到的帧为准，不要假定上一条指令已经生效。",
}

var endlessHint = hint{
	"Copies of one bot can draw for ever. Play it against another with judger run.",
	"同一个程序的多个副本对战，可能一直打平。请用 judger run 让它和别的程序对战。",
}

func hintFor(id topic) hint {
	return map[topic]hint{
		entryPoint: {
			"Put main.py at the top of the folder or zip. For C and C++, put the sources there, or a Makefile or " +
				"CMakeLists.txt that builds an executable called main.",
			"把 main.py 放在文件夹或 zip 的最外层。C 和 C++ 则放源文件，或者能生成可执行文件 main 的 Makefile 或 CMakeLists.txt。",
		},
		build: {
			"Fix the first error in the output. Every file that the build needs must be in the bot's folder.",
			"先改正输出中的第一个错误。编译所需的文件必须都在程序的文件夹里。",
		},
		imports: {
			"The platform may not have this module. Copy its source into the bot's folder, or do without it.",
			"平台上不一定装有这个模块。请把它的源码复制到程序的文件夹里，或者不用它。",
		},
		lengthPrefix: {
			`Write the length as 4 bytes, then the reply. In Python: body = json.dumps(reply).encode(); ` +
				`sys.stdout.buffer.write(len(body).to_bytes(4, "big") + body); sys.stdout.buffer.flush()`,
			`先写 4 字节的长度，再写回复。Python 写法：body = json.dumps(reply).encode(); ` +
				`sys.stdout.buffer.write(len(body).to_bytes(4, "big") + body); sys.stdout.buffer.flush()`,
		},
		lengthInBytes: {
			"Encode the reply as UTF-8 first, then take the length of those bytes. Do not count characters, or the 4 " +
				"bytes of the length itself.",
			"先把回复编码成 UTF-8，再取这些字节的长度。不要按字符数计算（一个汉字占 3 字节），也不要算上长度本身的 4 字节。",
		},
		byteOrder: {
			`Write the length with its highest byte first: n.to_bytes(4, "big") in Python, htonl(n) in C.`,
			`长度要用大端序，即高位字节在前：Python 用 n.to_bytes(4, "big")，C 用 htonl(n)。`,
		},
		replySize: {
			"Send only the commands for this turn, and make sure that the 4 bytes before them are their length.",
			"只发送这一回合的指令，并确认它前面的 4 字节确实是它的长度。",
		},
		strayPrint: {
			"Stdout is for replies alone. Print to stderr: print(..., file=sys.stderr) in Python, std::cerr in C++.",
			"标准输出只能用来发送回复。调试信息请写到标准错误：Python 用 print(..., file=sys.stderr)，C++ 用 std::cerr。",
		},
		bufferedPrint: {
			"This text breaks the framing as soon as the buffer fills, or where stdout is unbuffered. Print it to " +
				"stderr: print(..., file=sys.stderr) in Python, std::cerr in C++.",
			"这段文字暂时藏在缓冲区里，一旦缓冲区写满或平台关闭了缓冲，就会破坏通信。" +
				"请写到标准错误：Python 用 print(..., file=sys.stderr)，C++ 用 std::cerr。",
		},
		trailingNewline: {
			"Write nothing after a reply: no print(), puts or std::endl. The next byte is read as part of a length.",
			"回复之后不要再输出任何内容，包括 print()、puts 和 std::endl 带来的换行。多出的字节会被当作下一条回复的长度。",
		},
		flush: {
			"Flush after each reply: sys.stdout.buffer.flush() in Python, std::cout.flush() or fflush(stdout) in C++. " +
				"Read one input and no more: in Warren's games it is a line, with no length before it.",
			"每次回复后都要刷新缓冲区：Python 用 sys.stdout.buffer.flush()，C++ 用 std::cout.flush() 或 fflush(stdout)。" +
				"每次只读一条输入：在 Warren 的游戏里它是一行，前面没有长度。",
		},
		startReply: {
			"startGame needs a reply like any other input; [] will do. Read one line at a time, not to the end of stdin.",
			"startGame 和其他输入一样需要回复，回复 [] 即可。请逐行读取，不要一直读到标准输入结束。",
		},
		oneReply: {
			"Send exactly one reply to each line, however many frames it holds. Put several commands in one list, " +
				"and send [] to do nothing.",
			"每读一行恰好回复一次，不论这一行含有多少帧。多条指令请放进同一个列表；没有指令就回复 []。",
		},
		earlyExit: {
			"Keep reading and replying until stdin ends. On the platform a bot that ends by itself gets EXIT, even with code 0.",
			"请一直读取并回复，直到标准输入结束。在平台上，程序自行退出会被判为 EXIT，即使退出码是 0。",
		},
		crash: {
			"Fix the error that stderr shows. To see it in a debugger, add --dump FILE to a judger debug command.",
			"请根据标准错误中的信息改正错误。给 judger debug 命令加上 --dump FILE，可以导出输入，放到调试器里运行。",
		},
		legalCommands: {
			"One illegal command puts the bot out (IA). Compare the reply with the game's commands; NaN and Infinity are not JSON.",
			"一条非法指令就会让程序出局（IA）。请对照游戏的指令表检查这条回复；注意 NaN 和 Infinity 不是合法的 JSON。",
		},
		clampedValues: {
			"The game takes this command, but not as it was sent. Keep the value within its range.",
			"游戏接受了这条指令，但没有按原样执行。请让数值保持在允许的范围内。",
		},
		startupTime: {
			"Import less and prepare less before the first reply, or spread that work over the first frames.",
			"请减少第一次回复之前的导入和预处理，或者把这些工作分摊到开局后的若干帧里。",
		},
		replyTime: {
			"Look for an endless loop, and bound each search by time. Given several frames, think about the last only.",
			"请检查有没有死循环，并给每次搜索设定时间上限。一次收到多帧时，只需针对最后一帧做决策。",
		},
		sleeping: {
			"Do not sleep or wait: reading the next line already waits for the next frame. Waiting counts towards " +
				"the platform's time-out.",
			"不要 sleep 或等待：读取下一行本身就会等到下一帧。等待的时间也会计入平台的超时。",
		},
		memory: {
			"Use less memory: keep smaller tables, and drop what you no longer need.",
			"请减少内存占用：缩小预先计算的表，及时释放不再需要的数据。",
		},
		memoryGrowth: {
			"Something keeps every frame or every search. Keep only the last few, or bound the cache.",
			"程序可能保存了每一帧或每次搜索的结果。请只保留最近的几份，或者给缓存设定上限。",
		},
		threads: {
			"The platform allows one thread. Start no threads or processes; more of them gain no time, as all CPU time counts.",
			"平台只允许单线程。不要创建线程或子进程；所有线程的 CPU 时间都会计入，多线程并不能省时间。",
		},
		stderr: {
			"Log less. Past 64 KB of stderr a bot blocks on the platform, which shows as TLE.",
			"请减少日志。在平台上，标准错误超过 64 KB 后程序会被阻塞，结果显示为 TLE。",
		},
		files: {
			"Write fewer or smaller files. They are gone after the match.",
			"请少写文件，或者写小一些。对局结束后这些文件都会被删除。",
		},
	}[id]
}
